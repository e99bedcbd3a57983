// Package webstreams provides the streams of the WHATWG standard, and their adapters to Node's.
package webstreams

import (
	"embed"

	"nodeglass/loader"
)

//go:embed *.js
var scripts embed.FS

// Package is the folder's entry in the table of built-ins.
var Package = loader.Package{
	Name:    "webstreams",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{"stream/web": {Script: "index.js"}},
	Globals: map[string][]string{
		"internal/webstreams/readable":        {"ReadableStream"},
		"internal/webstreams/readers":         {"ReadableStreamDefaultReader", "ReadableStreamBYOBReader"},
		"internal/webstreams/source":          {"ReadableStreamDefaultController"},
		"internal/webstreams/byte_controller": {"ReadableByteStreamController", "ReadableStreamBYOBRequest"},
		"internal/webstreams/writable":        {"WritableStream", "WritableStreamDefaultWriter", "WritableStreamDefaultController"},
		"internal/webstreams/transform":       {"TransformStream", "TransformStreamDefaultController"},
		"internal/webstreams/strategies":      {"ByteLengthQueuingStrategy", "CountQueuingStrategy"},
		"internal/webstreams/encoding":        {"TextEncoderStream", "TextDecoderStream"},
		"internal/webstreams/compression":     {"CompressionStream", "DecompressionStream"},
	},
}
