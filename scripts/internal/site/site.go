// Package site sets the checkout up and builds it. Everything here runs in its root.
package site

import (
	"errors"
	"fmt"
	"log"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"nodeglass/scripts/internal/enginecopy"
	"nodeglass/scripts/internal/project"
	"nodeglass/scripts/internal/wasmtune"
)

// Dist is the folder of the static site and the library.
const Dist = "web/dist"

const (
	linkedFile      = ".build/linked.wasm"
	wasmFile        = ".build/nodeglass.wasm"
	compressionFile = ".build/compression.wasm"
	buildScript     = ".build/build.mjs"
)

// SetUp enters the checkout, and brings the patched engine and npm's packages up to date.
func SetUp() error {
	if err := project.Enter(); err != nil {
		return err
	}
	return errors.Join(enginecopy.Prepare(), installPackages())
}

func installPackages() error {
	wanted, err := os.Stat("package-lock.json")
	if err != nil {
		return err
	}
	if installed, err := os.Stat("node_modules/.package-lock.json"); err == nil && !installed.ModTime().Before(wanted.ModTime()) {
		return nil
	}
	log.Print("Installing npm packages")
	if _, err := project.Output("", nil, "npm", "ci", "--include=dev", "--ignore-scripts"); err != nil {
		return fmt.Errorf("the build needs Node.js 20.16 or later, with npm: %w", err)
	}
	return nil
}

// BuildNative writes .build/node.
func BuildNative() error {
	log.Print("Building .build/node")
	_, err := project.Output("", nil, "go", "build", "-o", ".build/", "./scripts/node")
	return err
}

// BuildWeb writes Dist, lightly compressed.
func BuildWeb() error { return buildWeb(false) }

// BuildRelease writes Dist with the smallest download, which takes a minute or two longer.
func BuildRelease() error { return buildWeb(true) }

func buildWasm(program, output string) error {
	log.Printf("Building %s for WebAssembly", program)
	forWasm := []string{"GOOS=js", "GOARCH=wasm"}
	_, err := project.Output("", forWasm, "go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", linkedFile, program)
	if err != nil {
		return err
	}
	module, err := os.ReadFile(linkedFile)
	if err == nil {
		module, err = wasmtune.Tune(module)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(output, module, 0o644)
}

func buildWeb(release bool) error {
	if err := buildWasm("./wasm", wasmFile); err != nil {
		return err
	}
	if err := buildWasm("./wasm/compression", compressionFile); err != nil {
		return err
	}
	goRoot, err := project.Output("", nil, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	registry, err := configuredRegistry()
	if err != nil {
		return err
	}

	log.Print("Building " + Dist)
	_, err = project.Output("", nil, filepath.FromSlash("node_modules/.bin/esbuild"), "web/build.ts",
		"--bundle", "--platform=node", "--format=esm", "--packages=external", "--outfile="+buildScript)
	if err != nil {
		return err
	}
	glue := filepath.Join(strings.TrimSpace(goRoot), "lib", "wasm", "wasm_exec.js")
	_, err = project.Output("", nil, "node", buildScript, wasmFile, compressionFile, glue, registry, strconv.FormatBool(release))
	return err
}

// configuredRegistry returns npm's registry, without the password that its URL may hold: the site is public.
func configuredRegistry() (string, error) {
	text, err := project.Output("", nil, "npm", "config", "get", "registry")
	if err != nil {
		return "", err
	}
	registry, err := url.Parse(strings.TrimSpace(text))
	if err != nil {
		return "", errors.New("npm's registry setting is not a URL")
	}
	registry.User = nil
	return registry.String(), nil
}
