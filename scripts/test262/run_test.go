package main

import (
	"strings"
	"testing"
	"testing/fstest"
)

func TestVerdicts(t *testing.T) {
	const refused = "/*---\nnegative:\n  phase: parse\n  type: SyntaxError\n---*/"
	files := fstest.MapFS{}
	for name, source := range map[string]string{
		"harness/assert.js":          "",
		"harness/sta.js":             "",
		"harness/doneprintHandle.js": "function $DONE() { print('Test262:AsyncTestComplete'); }",
		"test/value_FIXTURE.js":      "export default 1;",
		"test/pass-module.js":        "/*---\nflags: [module, async]\n---*/ import one from './value_FIXTURE.js'; await one; $DONE();",
		"test/pass-refused.js":       refused + "let let;",
		"test/fail-accepted.js":      refused,
		"test/fail-wrong-phase.js":   refused + "eval('let let')",
		"test/fail-when-strict.js":   "undeclared = 1;",
		"test/fail-unfinished.js":    "/*---\nflags: [async]\n---*/",
		"test/fail-rejected.js":      "/*---\nflags: [module]\n---*/ await null; throw 1;",
	} {
		files[name] = &fstest.MapFile{Data: []byte(source)}
	}
	s := &suite{files: files}
	names, err := s.list([]string{"."})
	if err != nil || len(names) != 7 {
		t.Fatalf("listed %v, %v", names, err)
	}
	for _, r := range s.runAll(names) {
		if strings.Contains(r.name, "pass-") != (r.failure == nil) {
			t.Errorf("%s: %v", r.name, r.failure)
		}
	}
}
