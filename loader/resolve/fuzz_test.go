package resolve

import (
	"errors"
	"testing"

	"nodeglass/vfs"
)

func FuzzPackageJSON(f *testing.F) {
	f.Add(`{"exports": {".": [{"node": "./a.js"}, null], "./x/*.js": "./lib/*.js", "./y/": "./lib/"}}`, "p/x/b.js")
	f.Add(`{"name": "p", "type": "module", "imports": {"#a*": {"default": ["p", "./*.js"]}, "#b": "#b"}}`, "#aa")
	f.Add("\ufeff"+`{"main": "lib/../a", "exports": null}`, "p")
	f.Add(`{"exports": "./%2e%2e/node_modules/a.js?x#y"}`, "file:///app/%2f")
	f.Fuzz(func(t *testing.T, manifest, specifier string) {
		const dir = "/app/node_modules/p/"
		view := vfs.New(vfs.Options{}).NewView("/")
		if err := errors.Join(view.MkdirAll(dir+"lib"), view.WriteFile(dir+"package.json", []byte(manifest)),
			view.WriteFile(dir+"a.js", nil), view.WriteFile(dir+"lib/b.js", nil)); err != nil {
			t.Fatal(err)
		}
		r := &Resolver{Files: view, IsBuiltin: func(name string) bool { return name == "fs" }, Warn: func(_, _ string) {}}
		check := func(_ string, err error) {
			if failure, ok := errors.AsType[*Error](err); err != nil && (!ok || failure.Code == "") {
				t.Errorf("an error without a code: %v", err)
			}
		}
		for _, parent := range []string{"/app/app.js", dir + "a.js"} {
			q := Request{Specifier: specifier, Parent: parent, Conditions: []string{"node"}}
			check(r.Import(q))
			check(r.InScope(q))
			check(r.InFolders(q, NodeModulePaths("/app"), []string{".js"}))
			check(r.Format(parent))
		}
	})
}
