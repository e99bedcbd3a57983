// Package diagnostics provides diagnostics_channel.
package diagnostics

import (
	"embed"

	"nodeglass/loader"
)

//go:embed *.js
var scripts embed.FS

// Package is the folder's entry in the table of built-ins.
var Package = loader.Package{
	Name:    "diagnostics",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{"diagnostics_channel": {Script: "channel.js"}},
}
