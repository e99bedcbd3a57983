// Package readline provides line reading and, on a terminal, line editing.
package readline

import (
	"embed"

	"nodeglass/loader"
)

//go:embed *.js
var scripts embed.FS

// Package is the folder's entry in the table of built-ins.
var Package = loader.Package{
	Name:    "readline",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"readline":          {Script: "index.js"},
		"readline/promises": {Script: "promises.js"},
	},
}
