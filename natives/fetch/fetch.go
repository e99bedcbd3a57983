// Package fetch is fetch and its classes, over http and https.
package fetch

import (
	"embed"

	"nodeglass/loader"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "fetch",
	Scripts: scripts,
	Globals: map[string][]string{
		"internal/fetch/headers":   {"Headers"},
		"internal/fetch/form_data": {"FormData"},
		"internal/fetch/request":   {"Request"},
		"internal/fetch/response":  {"Response"},
		"internal/fetch/globals":   {"fetch", "navigator", "Navigator", "WebSocket"},
	},
}
