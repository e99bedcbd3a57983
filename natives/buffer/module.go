// Package buffer is Buffer and its module.
package buffer

import (
	"math"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
)

// Package provides buffer, and internal/buffer with normalizeEncoding(name).
var Package = loader.Package{
	Name:    "buffer",
	Modules: map[string]loader.Builtin{"buffer": {Native: exports}, "internal/buffer": {Native: internalExports}},
	Globals: map[string][]string{"buffer": {"Buffer", "atob", "btoa", "Blob", "File"}},
}

// buffers is the Buffer class of one process.
type buffers struct {
	*loader.Process
	class, prototype *goja.Object
	pool             pool
	inspectMaxBytes  float64
	warned           map[string]bool // by deprecation code
}

func buffersOf(p *loader.Process) *buffers { return loader.Local(p, newBuffers) }

func exports(p *loader.Process) *goja.Object {
	b := buffersOf(p)
	o := p.Record("Buffer", b.class)
	p.Lazy(o, []string{"SlowBuffer"}, realm.Plain, func(string) goja.Value { return b.slowBuffer() })
	moduleFunctions.Install(&p.Realm, o, b)
	p.Assign(o, "kMaxLength", realm.MaxSafeInteger, "kStringMaxLength", codec.MaxStringLength)
	constants := p.NewObject()
	p.Define(constants, "MAX_LENGTH", realm.MaxSafeInteger, realm.Enumerable)
	p.Define(constants, "MAX_STRING_LENGTH", codec.MaxStringLength, realm.Enumerable)
	p.Define(o, "constants", constants, realm.Enumerable)
	p.Accessor(o, "INSPECT_MAX_BYTES", realm.ReadOnly,
		func(goja.Value) goja.Value { return engine.Number(b.inspectMaxBytes) },
		func(_, v goja.Value) { b.inspectMaxBytes = p.WantNumberIn(v, "INSPECT_MAX_BYTES", 0, math.Inf(1)) })
	p.Lazy(o, []string{"Blob", "resolveObjectURL", "File"}, realm.Plain, func(name string) goja.Value {
		return realm.Get(p.Builtin("internal/blob/blob"), name)
	})
	return o
}

func internalExports(p *loader.Process) *goja.Object {
	o := p.NewObject()
	p.Method(o, "normalizeEncoding", 1, func(call goja.FunctionCall) goja.Value {
		if encoding, known := codec.Normalize(call.Argument(0)); known {
			return p.String(encoding.String())
		}
		return realm.Undefined
	})
	return o
}

func newBuffers(p *loader.Process) *buffers {
	b := &buffers{Process: p, inspectMaxBytes: 50, warned: map[string]bool{}}
	b.class, b.prototype = b.subclass("Buffer", 3, b.construct)
	// What filter and map make their results with. It must not be the deprecated constructor.
	species, _ := p.Class("FastBuffer", 3, func(call goja.ConstructorCall) *goja.Object { return b.viaUint8Array(call.Arguments...) })
	getSpecies := p.Function("get", 0, func(goja.FunctionCall) goja.Value { return species })
	realm.Must(b.class.DefineAccessorPropertySymbol(goja.SymSpecies, getSpecies, nil, goja.FLAG_TRUE, goja.FLAG_FALSE))
	p.Set(b.class, "poolSize", 8192)
	for _, static := range statics {
		p.Method(b.class, static.name, static.length, func(call goja.FunctionCall) goja.Value { return static.run(b, call) })
	}
	b.installMethods()
	return b
}

func (b *buffers) subclass(name string, length int, construct func(goja.ConstructorCall) *goja.Object) (class, prototype *goja.Object) {
	class, prototype = b.Class(name, length, construct)
	parent := b.Intrinsic("Uint8Array")
	realm.Must(class.SetPrototype(parent))
	realm.Must(prototype.SetPrototype(parent.Get("prototype").(*goja.Object)))
	return class, prototype
}

func (b *buffers) construct(call goja.ConstructorCall) *goja.Object {
	source, second, third := call.Argument(0), call.Argument(1), call.Argument(2)
	if !b.warned["DEP0005"] && (b.Options.On("pending-deprecation") || !CalledFromPackage(b.Process)) {
		b.deprecate("DEP0005", "Buffer() is deprecated due to security and usability issues. "+
			"Please use the Buffer.alloc(), Buffer.allocUnsafe(), or Buffer.from() methods instead.")
	}
	if !goja.IsNumber(source) {
		return b.from(source, second, third)
	}
	if goja.IsString(second) {
		panic(b.InvalidArgType("string", source, "string"))
	}
	return b.allocate(b.wantSize(source))
}

// CalledFromPackage reports whether a built-in's caller is in node_modules, where a deprecation
// is nothing that the program's author could act on.
func CalledFromPackage(p *loader.Process) bool {
	for _, site := range engine.CallSites(p.Runtime, 4) {
		if !strings.HasPrefix(site.File, "node:") {
			return strings.Contains(strings.ReplaceAll(site.File, `\`, "/"), "/node_modules/")
		}
	}
	return false
}

func (b *buffers) deprecate(code, message string) {
	if !b.warned[code] {
		b.warned[code] = true
		b.EmitWarning(message, "DeprecationWarning", code)
	}
}

func (b *buffers) slowBuffer() *goja.Object {
	class, _ := b.subclass("SlowBuffer", 1, func(call goja.ConstructorCall) *goja.Object {
		size := call.Argument(0)
		b.deprecate("DEP0030", "SlowBuffer() is deprecated. Please use Buffer.allocUnsafeSlow()")
		return b.allocate(b.wantSize(size))
	})
	return class
}
