// Package blob is Blob and File, which buffer exports, and their object URLs.
package blob

import (
	"embed"

	"nodeglass/loader"
)

//go:embed *.js
var scripts embed.FS

// Package provides the scripts.
var Package = loader.Package{Name: "blob", Scripts: scripts}
