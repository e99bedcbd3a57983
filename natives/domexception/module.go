// Package domexception is the global DOMException.
package domexception

import (
	"embed"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

const id = "internal/domexception/class"

// Package provides the global.
var Package = loader.Package{Name: "domexception", Scripts: scripts, Globals: map[string][]string{id: {"DOMException"}}}

// New returns a DOMException.
func New(p *loader.Process, message, name string) *goja.Object {
	return p.Construct(realm.Get(p.Builtin(id), "DOMException"), p.String(message), p.String(name))
}
