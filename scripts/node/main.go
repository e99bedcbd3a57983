// Command node runs the sandbox as a native executable that takes Node's command line.
package main

import (
	"io"
	"log"
	"os"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/natives"
	"nodeglass/vfs"
	"nodeglass/vfs/pipe"
)

func main() {
	log.SetFlags(0)
	if err := engine.Check(); err != nil {
		log.Fatal(err)
	}
	cwd, err := os.Getwd()
	if err != nil {
		log.Fatal(err)
	}
	root, err := os.OpenRoot(cwd)
	if err != nil {
		log.Fatal(err)
	}
	stdin := new(pipe.Pipe)
	go func() {
		_, _ = io.Copy(stdin, os.Stdin) // an unreadable input is an empty one
		stdin.Close()
	}()
	os.Exit(loader.New(loader.Config{
		Args:     append([]string{"node"}, os.Args[1:]...),
		Env:      os.Environ(),
		PID:      os.Getpid(),
		Files:    vfs.New(vfs.Options{Lower: root.FS(), LowerPath: cwd}).NewView(cwd),
		Stdin:    stdin,
		Stdout:   os.Stdout,
		Stderr:   os.Stderr,
		Builtins: natives.Table,
	}).Run().Code)
}
