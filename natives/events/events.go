// Package events provides EventEmitter, and the web's EventTarget and AbortController.
package events

import (
	"embed"

	"nodeglass/loader"
)

//go:embed *.js
var scripts embed.FS

// Package is the folder's entry in the table of built-ins.
var Package = loader.Package{
	Name:    "events",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{"events": {Script: "emitter.js"}},
	Globals: map[string][]string{
		"internal/events/event":         {"Event", "CustomEvent"},
		"internal/events/message_event": {"MessageEvent"},
		"internal/events/close_event":   {"CloseEvent"},
		"internal/events/target":        {"EventTarget"},
		"internal/events/abort":         {"AbortController", "AbortSignal"},
	},
}
