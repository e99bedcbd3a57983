// Package zlib is zlib: deflate, gzip, Brotli and Zstandard.
package zlib

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"math"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/natives/zlib/codec"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "zlib",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"zlib":                  {Script: "zlib.js"},
		"internal/zlib/binding": loader.Binding(methods),
	},
}

// OpenExtra opens a stream of package extra, which a browser downloads apart. It may block.
var OpenExtra = func(context.Context, codec.Request) (codec.Stream, error) {
	return nil, errors.New("this program was built without them")
}

func integer(v goja.Value) int { return int(v.ToInteger()) }

func dictionary(v goja.Value) []byte {
	data, _ := realm.Bytes(v) // there may be none
	return bytes.Clone(data)
}

var methods = realm.Methods[*loader.Process]{
	// deflate(framing, dictionary, level)
	"deflate": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return newHandle(p, codec.NewDeflater(codec.Framing(call.Argument(0).String()), integer(call.Argument(2)), dictionary(call.Argument(1))))
	},
	// inflate(framing, dictionary)
	"inflate": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return newHandle(p, codec.NewInflater(codec.Framing(call.Argument(0).String()), dictionary(call.Argument(1))))
	},
	// openExtra(request as JSON, dictionary)
	"openExtra": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		request := codec.Request{Dictionary: dictionary(call.Argument(1))}
		_ = json.Unmarshal([]byte(call.Argument(0).String()), &request) // formats.js wrote it
		stream, err := OpenExtra(p.Context(), request)
		if err != nil {
			panic(p.Coded(realm.Error, "ERR_ZLIB_INITIALIZATION_FAILED", "%s is not available: %v", request.Class, err))
		}
		return newHandle(p, stream)
	},
	"crc32": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		data, ok := realm.Bytes(call.Argument(0))
		if goja.IsString(call.Argument(0)) {
			data = []byte(call.Argument(0).String())
		} else if !ok {
			panic(p.InvalidArgType("data", call.Argument(0), "Buffer", "TypedArray", "DataView", "string"))
		}
		start := p.WantInteger(p.Or(call.Argument(1), 0), "value", 0, math.MaxUint32)
		return p.ToValue(crc32.Update(uint32(start), crc32.IEEETable, data))
	},
}

type handle struct {
	*loader.Process
	stream codec.Stream
	close  func() // a decoder holds a goroutine
}

func newHandle(p *loader.Process, stream codec.Stream) *goja.Object {
	h := &handle{p, stream, stream.Close}
	if _, isOnlyMemory := stream.(*codec.Deflater); !isOnlyMemory { // which is collected, if the program drops it
		h.close = p.OnExit(stream.Close)
	}
	return handleMethods.Install(&p.Realm, p.NewObject(), h)
}

// pieceSize bounds one piece of output, whatever chunkSize says.
const pieceSize = 256 << 10

var handleMethods = realm.Methods[*handle]{
	// push(bytes, flush)
	"push": func(h *handle, call goja.FunctionCall) goja.Value {
		h.stream.Push(bytes.Clone(h.WantBytes(call.Argument(0), "chunk")), codec.Flush(integer(call.Argument(1))))
		return realm.Undefined
	},
	// pull(size) gives a Buffer, undefined if more input is needed, or null at the end.
	"pull": func(h *handle, call goja.FunctionCall) goja.Value {
		output := make([]byte, min(integer(call.Argument(0)), pieceSize))
		n, err := h.stream.Pull(output)
		if failure, ok := errors.AsType[*codec.Error](err); ok {
			panic(h.Assign(h.NewError(realm.Error, failure.Message), "errno", failure.Errno, "code", failure.Code))
		}
		switch {
		case errors.Is(err, io.EOF):
			return realm.Null
		case n == 0:
			return realm.Undefined
		}
		return h.Buffer(output[:n:n])
	},
	"unread": func(h *handle, _ goja.FunctionCall) goja.Value { return h.ToValue(h.stream.Unread()) },
	"setLevel": func(h *handle, call goja.FunctionCall) goja.Value {
		if deflater, ok := h.stream.(*codec.Deflater); ok {
			deflater.SetLevel(integer(call.Argument(0)))
		}
		return realm.Undefined
	},
	"close": func(h *handle, _ goja.FunctionCall) goja.Value {
		h.close()
		return realm.Undefined
	},
}
