// Package extra is Brotli and Zstandard. They are large and seldom used, so the program that the
// browser loads must not import this package: wasm/compression brings it when it is first needed.
package extra

import "nodeglass/natives/zlib/codec"

var classes = map[string]func(codec.Request) codec.Stream{
	"BrotliCompress":   newBrotliCompressor,
	"BrotliDecompress": newBrotliDecompressor,
	"ZstdCompress":     newZstdCompressor,
	"ZstdDecompress":   newZstdDecompressor,
}

// Open returns a new stream. The request's parameters must have been checked.
func Open(request codec.Request) codec.Stream { return classes[request.Class](request) }

func param(request codec.Request, key, fallback int) int {
	if value, isSet := request.Params[key]; isSet {
		return value
	}
	return fallback
}
