package sandbox_test

import (
	"strings"
	"testing"

	"nodeglass/wasm/sandbox"
)

func TestWhatIsUnsupportedSaysSo(t *testing.T) {
	box := newSandbox(t, sandbox.Options{}, files{})
	for call, feature := range map[string]string{
		"tls.connect(443)":                          "tls.connect",
		"new (require('node:sqlite').DatabaseSync)": "node:sqlite.DatabaseSync",
		"http2.createServer()":                      "http2.createServer",
		"https.createServer()":                      "https.Server",
		"dns.resolve4('localhost')":                 "dns.resolve4",
		"crypto.generateKeyPairSync('rsa')":         "crypto.generateKeyPairSync",
		"crypto.createHash('blake2b512')":           "The hash blake2b512",
		"process.report.reportOnSignal = true":      "process.report.reportOnSignal",
		"fetch('data:,', { integrity: 'x' })":       "The integrity option of fetch",
		"fetch('data:,', { dispatcher: {} })":       "The dispatcher option of fetch",
	} {
		want := "[ERR_NODEGLASS_UNSUPPORTED]: " + feature + " is not supported in nodeglass"
		if output, code := run(box, `node -e "`+call+`"`); code != 1 || !strings.Contains(output, want) {
			t.Errorf("%s gave %d and printed\n%s", call, code, output)
		}
	}
}

func TestAnErrorOfABuiltInPointsAtTheProgram(t *testing.T) {
	box := newSandbox(t, sandbox.Options{}, files{})
	for _, call := range []string{"setTimeout('text')", "fs.readFileSync('missing')", "http.createServer().listen(-1)"} {
		if output, _ := run(box, `node -e "`+call+`"`); !strings.HasPrefix(output, "[eval]:1\n"+call+"\n") {
			t.Errorf("%s printed\n%s", call, output)
		}
	}
}
