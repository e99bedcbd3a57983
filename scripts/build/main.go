// Command build writes the static site and the library to web/dist, and the native executable to .build/node.
package main

import (
	"flag"
	"log"

	"nodeglass/scripts/internal/site"
)

func main() {
	log.SetFlags(0)
	webOnly := flag.Bool("web", false, "leave the native executable out")
	flag.Parse()
	steps := []func() error{site.SetUp, site.BuildWeb}
	if !*webOnly {
		steps = append(steps, site.BuildNative)
	}
	for _, step := range steps {
		if err := step(); err != nil {
			log.Fatal(err)
		}
	}
}
