// Command test262 runs the ECMAScript conformance suite on the engine.
//
//	go run ./scripts/test262 CHECKOUT [folder or file under test/ ...]
//
// It prints a line for each test that fails, then a tally on standard error.
// With GOWORK=off it measures goja without our patches.
package main

import (
	"fmt"
	"io/fs"
	"log"
	"os"
	"path"
	"runtime"
	"strings"
	"sync"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: test262 CHECKOUT [folder or file under test/ ...]")
	}
	s := &suite{files: os.DirFS(os.Args[1])}
	roots := os.Args[2:]
	if len(roots) == 0 {
		roots = []string{"annexB", "built-ins", "language"}
	}
	names, err := s.list(roots)
	if err != nil {
		log.Fatal(err)
	}
	results := s.runAll(names)
	for _, r := range results {
		if r.failure != nil {
			reason, _, _ := strings.Cut(r.failure.Error(), "\n")
			fmt.Printf("%s\t%s\n", r.name, reason)
		}
	}
	printTally(os.Stderr, results)
}

// A suite is a checkout of test262.
type suite struct {
	files   fs.FS
	harness sync.Map // file name → *goja.Program
}

type result struct {
	*test
	failure error
}

func (s *suite) list(roots []string) (names []string, err error) {
	for _, root := range roots {
		err := fs.WalkDir(s.files, path.Join("test", root), func(name string, _ fs.DirEntry, err error) error {
			if path.Ext(name) == ".js" && !strings.Contains(name, "_FIXTURE") {
				names = append(names, name)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return names, nil
}

func (s *suite) runAll(names []string) []result {
	results := make([]result, len(names))
	indexes := make(chan int)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for i := range indexes {
				t, err := s.read(names[i])
				if err == nil && !t.isBeyondNode() {
					err = s.run(t)
				}
				t.source = ""
				results[i] = result{t, err}
			}
		})
	}
	for i := range names {
		indexes <- i
	}
	close(indexes)
	workers.Wait()
	return results
}
