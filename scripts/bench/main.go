// Command bench times nodeglass in Chromium beside its peers and real Node, and prints the ratios.
//
//	go run ./scripts/bench [regexp of row names]
//
// $NODE names the Node 24 to compare with, unless it is the one on PATH.
package main

import (
	"errors"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"nodeglass/scripts/internal/project"
	"nodeglass/scripts/internal/site"
)

const out = ".build/bench"

func main() {
	log.SetFlags(0)
	for _, step := range []func() error{site.SetUp, site.BuildRelease, buildPeers, run} {
		if err := step(); err != nil {
			log.Fatal(err)
		}
	}
}

func buildPeers() error {
	log.Print("Building the peers")
	if _, err := os.Stat("scripts/bench/node_modules"); err != nil {
		if _, err := project.Output("scripts/bench", nil, "npm", "ci", "--ignore-scripts"); err != nil {
			return err
		}
	}
	goRoot, err := project.Output("", nil, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	esbuild := func(args ...string) error {
		_, err := project.Output("", nil, filepath.FromSlash("node_modules/.bin/esbuild"), append(args, "--bundle", "--format=esm", "--outdir="+out)...)
		return err
	}
	_, err = project.Output("", []string{"GOOS=js", "GOARCH=wasm", "GOWORK=off"}, "go", "build", "-ldflags=-s -w", "-o", out+"/goja.wasm", "./scripts/bench/goja")
	return errors.Join(err,
		esbuild("scripts/bench/run.ts", "--platform=node", "--packages=external", "--out-extension:.js=.mjs"),
		esbuild("scripts/bench/engines/*.ts", "--minify", "--splitting", "--loader:.wasm=file", "--external:./dist/*", "--external:module",
			"--alias:node:zlib=./scripts/bench/no-zlib.ts",
			"--alias:wasm_exec="+filepath.Join(strings.TrimSpace(goRoot), "lib", "wasm", "wasm_exec.js")))
}

func run() error {
	cmd := exec.Command("node", append([]string{out + "/run.mjs"}, os.Args[1:]...)...)
	cmd.Stdout, cmd.Stderr = os.Stdout, os.Stderr
	return cmd.Run()
}
