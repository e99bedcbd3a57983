package engine

import "github.com/dop251/goja"

// Kind is what a value is made of, whatever its prototype says.
type Kind = string

// The kinds. A proxy is a KindProxy, whatever it stands for.
const (
	KindPrimitive         Kind = ""
	KindObject            Kind = "Object"
	KindArguments         Kind = "Arguments"
	KindArray             Kind = "Array"
	KindArrayBuffer       Kind = "ArrayBuffer"
	KindBoxed             Kind = "Boxed" // Object(primitive)
	KindDataView          Kind = "DataView"
	KindDate              Kind = "Date"
	KindError             Kind = "Error"
	KindFunction          Kind = "Function"
	KindGenerator         Kind = "Generator"
	KindHost              Kind = "Host" // made by NewHostObject
	KindMap               Kind = "Map"
	KindMapIterator       Kind = "Map Iterator"
	KindModule            Kind = "Module"
	KindOpaque            Kind = "Opaque" // other objects with internal state: a WeakRef, an array's iterator
	KindPromise           Kind = "Promise"
	KindProxy             Kind = "Proxy"
	KindRegExp            Kind = "RegExp"
	KindSet               Kind = "Set"
	KindSetIterator       Kind = "Set Iterator"
	KindSharedArrayBuffer Kind = "SharedArrayBuffer"
	KindTypedArray        Kind = "TypedArray"
	KindWeakMap           Kind = "WeakMap"
	KindWeakSet           Kind = "WeakSet"
)

// Property is an own property. The Value of an accessor is undefined.
type Property = struct {
	Value          goja.Value
	Getter, Setter *goja.Object
	Enumerable     bool
}

// View describes a typed array or a DataView.
type View = struct {
	Type                   string // "Uint8Array", "DataView"
	Buffer                 *goja.Object
	ByteOffset, ByteLength int
	Length                 int
}

// Properties. A key is a string, a symbol or an Integer.
var (
	// OwnKeys lists the enumerable keys, or with hidden all of them: strings first, then symbols.
	OwnKeys = patched[func(o *goja.Object, hidden bool) []goja.Value]("OwnKeys")
	// OwnStringKeys is OwnKeys without the symbols.
	OwnStringKeys = patched[func(o *goja.Object, hidden bool) []goja.Value]("OwnStringKeys")
	// NonIndexKeys is OwnKeys without the indices of elements.
	NonIndexKeys = patched[func(o *goja.Object, hidden bool) []goja.Value]("NonIndexKeys")
	// OwnProperty finds a property without running its getter.
	OwnProperty = patched[func(o *goja.Object, key goja.Value) (property Property, found bool)]("OwnProperty")
	// GetKey evaluates o[key].
	GetKey = patched[func(o *goja.Object, key goja.Value) goja.Value]("GetKey")
	// HasKey evaluates key in o.
	HasKey = patched[func(o *goja.Object, key goja.Value) bool]("HasKey")
	// DefineKey defines a plain data property, without running a setter.
	DefineKey = patched[func(o *goja.Object, key, v goja.Value)]("DefineKey")
)

// Internal state. A function that takes an object takes only the kinds that it names.
var (
	// KindOf returns the kind of any value.
	KindOf = patched[func(v goja.Value) Kind]("KindOf")
	// MakerOf returns the constructor of an object whose prototypes no longer name it, or undefined.
	MakerOf = patched[func(o *goja.Object) goja.Value]("MakerOf")
	// FunctionTraits tells how a function was written.
	FunctionTraits = patched[func(o *goja.Object) (class, async, generator bool)]("FunctionTraits")
	// IsSloppyFunction is true of a plain function outside strict mode.
	IsSloppyFunction = patched[func(o *goja.Object) bool]("IsSloppyFunction")
	// ProxyParts opens a proxy. The target is nil once it is revoked.
	ProxyParts = patched[func(o *goja.Object) (target, handler *goja.Object)]("ProxyParts")
	// Entries lists what a Map or a Set holds, or what an iterator of one has left.
	// With pairs, keys and values alternate.
	Entries = patched[func(o *goja.Object) (items []goja.Value, pairs bool)]("Entries")
	// Size counts the entries of a Map or a Set.
	Size = patched[func(o *goja.Object) int]("Size")
	// Lookup finds a key in a Map or a Set.
	Lookup = patched[func(o *goja.Object, key goja.Value) (value goja.Value, found bool)]("Lookup")
	// Insert adds to a Map, or with a nil value to a Set.
	Insert = patched[func(o *goja.Object, key, value goja.Value)]("Insert")
	// Unbox returns the primitive in a boxed value, or the time of a Date.
	Unbox = patched[func(o *goja.Object) goja.Value]("Unbox")
	// RegExpParts returns what a RegExp was made from.
	RegExpParts = patched[func(o *goja.Object) (source, flags goja.Value)]("RegExpParts")
	// ViewOf describes v, if it is a typed array or a DataView.
	ViewOf = patched[func(v goja.Value) (view View, ok bool)]("ViewOf")
	// BufferBytes returns the memory of an ArrayBuffer or a SharedArrayBuffer.
	BufferBytes = patched[func(o *goja.Object) (bytes []byte, detached bool)]("BufferBytes")
	// NewByteView returns a Uint8Array of a part of a buffer, which the caller has checked.
	NewByteView = patched[func(buffer *goja.Object, offset, length int, prototype *goja.Object) *goja.Object]("NewByteView")
	// NewHostObject returns an ordinary object that carries Go state, out of the program's sight.
	NewHostObject = patched[func(prototype *goja.Object, state any) *goja.Object]("NewHostObject")
	// HostState returns the state that NewHostObject was given, or nil for any other value.
	HostState = patched[func(v goja.Value) any]("HostState")
)

// Primitives.
var (
	// Integer and Number are ToValue without reflection.
	Integer = patched[func(n int) goja.Value]("Integer")
	Number  = patched[func(n float64) goja.Value]("Number")
	// Boolean is too.
	Boolean = patched[func(b bool) goja.Value]("Boolean")
	// StringUnits opens a string without copying it: units is nil if it is all ASCII.
	StringUnits = patched[func(s goja.String) (ascii string, units []uint16)]("StringUnits")
	// NewString is ToValue for UTF-8 text.
	NewString = patched[func(text string) goja.Value]("NewString")
	// ASCIIString returns text that the caller knows to be ASCII as a string.
	ASCIIString = patched[func(ascii string) goja.Value]("ASCIIString")
	// Text converts v to a string as `${v}` does. The result is WTF-8: UTF-8 in which a lone
	// surrogate takes three bytes instead of being lost.
	Text = patched[func(v goja.Value) string]("Text")
	// FromText reverses Text.
	FromText = patched[func(text string) goja.Value]("FromText")
)

// HasOwn is Object.hasOwn.
func HasOwn(o *goja.Object, key goja.Value) bool {
	_, found := OwnProperty(o, key)
	return found
}
