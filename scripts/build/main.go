// Command build writes the static site and the library to web/dist, and the native executable to .build/node.
package main

import (
	"flag"
	"log"

	"nodeglass/scripts/internal/site"
)

func main() {
	log.SetFlags(0)
	webOnly := flag.Bool("web", false, "for development: write only web/dist, lightly compressed")
	flag.Parse()
	steps := []func() error{site.SetUp, site.BuildRelease, site.BuildNative}
	if *webOnly {
		steps = []func() error{site.SetUp, site.BuildWeb}
	}
	for _, step := range steps {
		if err := step(); err != nil {
			log.Fatal(err)
		}
	}
}
