package npm

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"io"
	"strings"
	"testing"
)

// attempt runs a command that may fail. If it does, it must have a code and change nothing.
// Either way it writes nowhere but in the project.
func (term *terminal) attempt(line string) (succeeded bool) {
	term.t.Helper()
	before := term.snapshot("/app")
	code, output := term.try(line)
	if code != 0 {
		same(term.t, term.snapshot("/app"), before)
		if !strings.Contains(output, "npm error code E") || strings.Contains(output, "code EUNKNOWN") {
			term.t.Errorf("%s failed without a code:\n%s", line, output)
		}
	}
	same(term.t, term.snapshot("/tmp"), "")
	return code == 0
}

func FuzzProjectFiles(f *testing.F) {
	f.Add(`{"dependencies": {"a": "1", "x": "npm:b@^2"}, "overrides": {"b": "$x"}, "bin": "a", "devDependencies": []}`, `{}`, "c@latest")
	f.Add("\ufeff{\r\n\t\"optionalDependencies\": {\"a\": \"*\"}, \"peerDependencies\": {\"b\": \"1\"}}", `{"lockfileVersion": 3, "packages": {
		"node_modules/a": {"version": "2.0.0", "dependencies": {"b": "2"}, "bundleDependencies": ["b"], "os": "!linux"},
		"node_modules/a/node_modules/b": {"version": "2.0.0", "inBundle": true, "bin": {"b": "index.js"}}}}`, "@s/n@npm:b@>=1")
	registry := newTestRegistry(basicPackages)
	f.Fuzz(func(t *testing.T, manifest, lock, spec string) {
		registry.requests = nil
		term := newTerminal(t, registry.fetch, manifest)
		term.write(lockFile, lock)
		term.attempt("npm ci")
		term.attempt("npm ls")
		if term.attempt("npm install -- "+spec) && !json.Valid(bytes.TrimPrefix([]byte(term.read(lockFile)), byteOrderMark)) {
			t.Errorf("wrote the lock file %s", term.read(lockFile))
		}
		term.attempt("npm uninstall a")
		for _, url := range registry.requests {
			same(t, strings.HasPrefix(url, testRegistryURL), true)
		}
	})
}

func FuzzRegistryAnswer(f *testing.F) {
	f.Add(`{"dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": {"dist": {"shasum": ""}, "bin": "index.js", "engines": {"node": "<1"},
		"dependencies": {"a": "1"}, "peerDependencies": {"b": "2", "c": "1"}, "optionalDependencies": {"p": "2", "gone": "1"},
		"peerDependenciesMeta": {"b": {"optional": true}}, "bundleDependencies": ["a"]}, "2.0.0": {"cpu": ["x64"]}}}`)
	registry := newTestRegistry(basicPackages + "\np@1.0.0\np@2.0.0")
	f.Fuzz(func(t *testing.T, description string) {
		registry.bodies["p"], registry.requests = []byte(description), nil
		if term := newTerminal(t, registry.fetch, "{}"); term.attempt("npm install p") {
			term.attempt("npm ci")
		}
	})
}

// The input is a tar file, since nearly every change to a compressed one would only break its gzip.
func FuzzArchive(f *testing.F) {
	plain, _ := gzip.NewReader(bytes.NewReader(pack(tarEntry{Name: "package/cli.js", text: "#!x\r"}, tarEntry{Name: "p/l", linkTo: "/"},
		tarEntry{Name: "package/node_modules/é/package.json", text: `{"version": "1.0.0"}`})))
	seed, _ := io.ReadAll(plain)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, archive []byte) {
		registry := newTestRegistry("")
		registry.publish(object{"name": "p", "version": "1.0.0", "bin": "cli.js", "bundleDependencies": true}, zipped(gzip.NoCompression, archive))
		term := newTerminal(t, registry.fetch, "{}")
		term.attempt("npm install p --no-save")
		_ = term.view.RemoveAll(modulesDir)
		same(t, term.snapshot("."), "package.json \n{}\n")
	})
}
