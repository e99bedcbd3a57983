package main

import (
	"fmt"
	"io"
	"strings"
)

var groups = []struct {
	name string
	has  func(*test) bool
}{
	{"module-code", func(t *test) bool { return strings.Contains(t.name, "/module-code/") }},
	{"dynamic-import", func(t *test) bool { return t.uses("dynamic-import") || strings.Contains(t.name, "/dynamic-import/") }},
	{"top-level-await", func(t *test) bool { return t.uses("top-level-await") || strings.Contains(t.name, "/top-level-await/") }},
	{"async-generator", func(t *test) bool { return t.uses("async-iteration") || strings.Contains(t.name, "/async-generator/") }},
	{"using", func(t *test) bool { return t.uses("explicit-resource-management") }},
	{"all", func(*test) bool { return true }},
}

func printTally(w io.Writer, results []result) {
	for _, group := range groups {
		var passed, run, skipped int
		for _, r := range results {
			switch {
			case !group.has(r.test):
			case r.isBeyondNode():
				skipped++
			case r.failure == nil:
				passed++
				run++
			default:
				run++
			}
		}
		if run > 0 {
			percent := 100 * float64(passed) / float64(run)
			fmt.Fprintf(w, "%-16s %5d of %5d (%.1f%%), and %d beyond Node 24\n", group.name, passed, run, percent, skipped)
		}
	}
}
