// Command engine prepares the patched copy of goja, or saves edits to it as a patch.
//
//	go run ./scripts/engine
//	go run ./scripts/engine -save NAME [-why TEXT] [file...]
package main

import (
	"flag"
	"log"

	"nodeglass/scripts/internal/enginecopy"
	"nodeglass/scripts/internal/project"
)

func main() {
	log.SetFlags(0)
	name := flag.String("save", "", "fold the edits made in "+enginecopy.Dir+" into the patch of this `name`")
	why := flag.String("why", "", "the `text` that the patch opens with")
	flag.Parse()
	if err := run(*name, *why, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(name, why string, paths []string) error {
	if err := project.Enter(); err != nil {
		return err
	}
	if name != "" {
		return enginecopy.Save(name, why, paths)
	}
	return enginecopy.Prepare()
}
