// Package util is Node's util. Its folders hold what other built-ins share with it.
package util

import (
	"embed"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/types"
)

//go:embed *.js
var scripts embed.FS

// Package provides util, util/types and sys.
var Package = loader.Package{
	Name:    "util",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"util":       {Native: exports},
		"util/types": {Native: types.Exports},
		"sys": {Native: func(p *loader.Process) *goja.Object {
			p.EmitWarning("sys is deprecated. Use `node:util` instead.", "DeprecationWarning", "DEP0025")
			return p.Builtin("util")
		}},
	},
}

// borrowed says which module has each export that is not in functions. None is loaded before it is used.
var borrowed = [][2]string{
	{"internal/util/inspect", "format formatWithOptions inspect stripVTControlCharacters"},
	{"internal/util/promisify", "callbackify promisify"},
	{"internal/util/deprecate", "deprecate _extend isArray"},
	{"internal/util/debuglog", "debug debuglog"},
	{"internal/util/abort", "aborted"},
	{"internal/events/abort_transfer", "transferableAbortController transferableAbortSignal"},
	{"internal/util/parse_args", "parseArgs"},
	{"internal/util/mime", "MIMEParams MIMEType"},
	{"internal/encoding/classes", "TextDecoder TextEncoder"},
}

func exports(p *loader.Process) *goja.Object {
	o := functions.Install(&p.Realm, p.NewObject(), p)
	names, homes := []string{"types"}, map[string]string{}
	for _, entry := range borrowed {
		for name := range strings.FieldsSeq(entry[1]) {
			names, homes[name] = append(names, name), entry[0]
		}
	}
	p.Lazy(o, names, realm.Plain, func(name string) goja.Value {
		if name == "types" {
			return p.Builtin("util/types")
		}
		return realm.Get(p.Builtin(homes[name]), name)
	})
	return o
}
