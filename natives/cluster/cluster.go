// Package cluster is the cluster module. Its workers share ports through the loopback network's groups.
package cluster

import (
	"embed"

	"nodeglass/loader"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "cluster",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{"cluster": {Script: "index.js"}},
}
