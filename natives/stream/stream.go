// Package stream provides Node's streams. They are all prototypes and callbacks, and so JavaScript.
package stream

import (
	"embed"

	"nodeglass/loader"
)

//go:embed *.js
var scripts embed.FS

// Package is the folder's entry in the table of built-ins.
var Package = loader.Package{
	Name:    "stream",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"stream":              {Script: "index.js"},
		"stream/consumers":    {Script: "consumers.js"},
		"stream/promises":     {Script: "promises.js"},
		"_stream_duplex":      {Alias: "stream.Duplex"},
		"_stream_passthrough": {Alias: "stream.PassThrough"},
		"_stream_readable":    {Alias: "stream.Readable"},
		"_stream_transform":   {Alias: "stream.Transform"},
		"_stream_writable":    {Alias: "stream.Writable"},
	},
}
