// As WebAssembly this would take a minute. What only a browser has is misused in web/runtime/tests/intl.spec.ts.

//go:build !js

package sandbox_test

import (
	_ "embed"
	"flag"
	"strings"
	"testing"

	"nodeglass/wasm/sandbox"
)

var (
	//go:embed testdata/misuse.js
	misuseScript string
	//go:embed testdata/misuse-samples.js
	misuseSamples string

	misuseSeed = flag.String("misuse-seed", "1", "chooses the wrong arguments")
)

func TestNoWrongArgumentCausesAGoPanic(t *testing.T) {
	misuse := func(t *testing.T, args string) (string, int) {
		box := newSandbox(t, sandbox.Options{}, files{"misuse.js": misuseScript, "samples.js": misuseSamples})
		return run(box, "node --experimental-vm-modules --expose-gc misuse.js "+args)
	}
	targets, _ := misuse(t, "")
	if !strings.Contains(targets, " zlib ") || !strings.Contains(targets, " URL ") {
		t.Fatalf("the list of targets is %q", targets)
	}
	for target := range strings.FieldsSeq(targets) {
		t.Run(target, func(t *testing.T) {
			output, code := misuse(t, target+" "+*misuseSeed)
			if calls, fault, panicked := strings.Cut(output, "nodeglass: internal error: "); panicked || code != 0 {
				t.Errorf("ended with %d after ...%s%s", code, calls[max(0, len(calls)-400):], fault)
			}
		})
	}
}
