// Package runmodes is the two ways of running node that only start other processes: --watch and --run.
package runmodes

import (
	"embed"

	"nodeglass/loader"
)

//go:embed *.js
var scripts embed.FS

// Package is the folder's entry in the table of built-ins.
var Package = loader.Package{Name: "main", Scripts: scripts}
