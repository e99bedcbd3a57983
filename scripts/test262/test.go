package main

import (
	"io/fs"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// A test is one file of the suite, with its front matter.
type test struct {
	name, source string

	Includes, Flags, Features []string
	Negative                  struct{ Phase, Type string }
}

// beyondNode lists the features that Node 24 lacks too. Their tests are counted apart, and not run.
var beyondNode = []string{
	"IsHTMLDDA", "Iterator.prototype.join", "ShadowRealm", "Temporal", "await-dictionary", "decorators",
	"error-stack-accessor", "immutable-arraybuffer", "import-bytes", "import-defer", "import-text",
	"iterator-chunking", "iterator-includes", "joint-iteration", "tail-call-optimization",
}

func (s *suite) read(name string) (*test, error) {
	text, err := fs.ReadFile(s.files, name)
	t := &test{name: name, source: string(text)}
	if err != nil {
		return t, err
	}
	_, frontMatter, _ := strings.Cut(t.source, "/*---")
	frontMatter, _, _ = strings.Cut(frontMatter, "---*/")
	return t, yaml.Unmarshal([]byte(frontMatter), t)
}

func (t *test) is(flag string) bool { return slices.Contains(t.Flags, flag) }

func (t *test) uses(feature string) bool { return slices.Contains(t.Features, feature) }

func (t *test) isBeyondNode() bool { return slices.ContainsFunc(beyondNode, t.uses) }

// sources returns the variants that must all pass: sloppy, strict or both.
func (t *test) sources() []string {
	strict := "'use strict';\n" + t.source
	switch {
	case t.is("onlyStrict"):
		return []string{strict}
	case t.is("noStrict"), t.is("raw"), t.is("module"):
		return []string{t.source}
	}
	return []string{t.source, strict}
}

func (t *test) harness() []string {
	if t.is("raw") {
		return nil
	}
	files := []string{"assert.js", "sta.js"}
	if t.is("async") {
		files = append(files, "doneprintHandle.js")
	}
	return append(files, t.Includes...)
}
