// Package url is Node's url: the WHATWG classes, the legacy API and the helpers for file: URLs.
package url

import (
	"embed"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package provides url and punycode.
var Package = loader.Package{
	Name:    "url",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"url":      {Native: exports},
		"punycode": {Script: "punycode.js"},
		"internal/url/native": {Native: func(p *loader.Process) *goja.Object {
			return forScripts.Install(&p.Realm, p.NewObject(), p)
		}},
	},
	Globals: map[string][]string{"url": {"URL", "URLSearchParams", "URLPattern"}},
}

func exports(p *loader.Process) *goja.Object {
	o := p.NewObject()
	for _, script := range [][2]string{
		{"legacy", "Url parse resolve resolveObject format"},
		{"url", "URL urlToHttpOptions"},
		{"pattern", "URLPattern"},
		{"search_params", "URLSearchParams"},
	} {
		p.Lazy(o, strings.Fields(script[1]), realm.Plain, func(name string) goja.Value {
			return realm.Get(p.Builtin("internal/url/"+script[0]), name)
		})
	}
	return functions.Install(&p.Realm, o, p)
}

var functions = realm.Methods[*loader.Process]{
	"domainToASCII":       domainToASCII,
	"domainToUnicode":     domainToUnicode,
	"fileURLToPath":       fileURLToPath,
	"fileURLToPathBuffer": fileURLToPathBuffer,
	"pathToFileURL":       pathToFileURL,
}
