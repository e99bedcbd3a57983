package sandbox_test

import (
	_ "embed"
	"strings"
	"testing"

	"nodeglass/wasm/sandbox"
)

//go:embed testdata/misuse.js
var misuseScript string

func TestNoWrongArgumentCausesAGoPanic(t *testing.T) {
	box := newSandbox(t, sandbox.Options{}, files{"misuse.js": misuseScript})
	list := `node -p "[...require('module').builtinModules, ...Object.getOwnPropertyNames(globalThis).filter((name) => /^[A-Z]/.test(name))].join(' ')"`
	targets, _ := run(box, list)
	if !strings.Contains(targets, " zlib ") || !strings.Contains(targets, " URL ") {
		t.Fatalf("the list of targets is %q", targets)
	}
	for target := range strings.FieldsSeq(targets) {
		output, code := run(box, "node misuse.js "+target)
		if calls, fault, panicked := strings.Cut(output, "nodeglass: internal error: "); panicked || code != 0 {
			t.Errorf("%s ended with %d after ...%s%s", target, code, calls[max(0, len(calls)-120):], fault)
		}
	}
}
