// Package domain provides the deprecated domain module, on the context that AsyncLocalStorage uses.
package domain

import (
	"embed"

	"nodeglass/loader"
)

//go:embed *.js
var scripts embed.FS

// Package is the folder's entry in the table of built-ins.
var Package = loader.Package{
	Name:    "domain",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{"domain": {Script: "domain.js"}},
}
