package realm

import (
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

// The two empty values.
var (
	Undefined = goja.Undefined()
	Null      = goja.Null()
)

// IsNullish reports whether v is null or undefined.
func IsNullish(v goja.Value) bool { return goja.IsUndefined(v) || goja.IsNull(v) }

// IsObject reports whether v is an object or a function.
func IsObject(v goja.Value) bool {
	_, ok := v.(*goja.Object)
	return ok
}

// Get reads a property. It gives undefined when the property is missing or v is not an object.
func Get(v goja.Value, key string) goja.Value {
	if o, ok := v.(*goja.Object); ok {
		if value := o.Get(key); value != nil {
			return value
		}
	}
	return Undefined
}

// GetSymbol is Get for a symbol key.
func GetSymbol(v goja.Value, key *goja.Symbol) goja.Value {
	if o, ok := v.(*goja.Object); ok {
		if value := o.GetSymbol(key); value != nil {
			return value
		}
	}
	return Undefined
}

// ToValue converts a Go value. The commonest types come first, as goja's own tests for interfaces are slow in WebAssembly.
func (r *Realm) ToValue(v any) goja.Value {
	switch v := v.(type) {
	case string:
		return engine.NewString(v)
	case bool:
		return engine.Boolean(v)
	case int:
		return engine.Integer(v)
	}
	return r.Runtime.ToValue(v)
}

// Set assigns a value, or a Go string, number or boolean, to a property.
func (r *Realm) Set(o *goja.Object, key string, v any) { engine.Set(o, key, r.ToValue(v)) }

// String returns s as a JavaScript string.
func (r *Realm) String(s string) goja.Value { return engine.NewString(s) }

// Array returns an array that takes over items.
func (r *Realm) Array(items ...goja.Value) *goja.Object { return engine.NewArray(r.Runtime, items) }

// Strings returns an array of strings.
func (r *Realm) Strings(list []string) *goja.Object {
	items := make([]goja.Value, len(list))
	for i, s := range list {
		items[i] = r.String(s)
	}
	return r.Array(items...)
}

// Items returns the elements of an array or an array-like object, and nothing for a primitive.
func Items(v goja.Value) []goja.Value {
	o, ok := v.(*goja.Object)
	if !ok {
		return nil
	}
	const mostReserved = 1 << 10 // a length may be a lie
	length := Get(o, "length").ToInteger()
	items := slices.Grow([]goja.Value(nil), int(max(0, min(length, mostReserved))))
	for i := range length {
		item := o.GetIdx(i)
		if item == nil {
			item = Undefined
		}
		items = append(items, item)
	}
	return items
}

// StringItems returns the elements of an array, each converted to a string.
func StringItems(v goja.Value) []string {
	var list []string
	for _, item := range Items(v) {
		list = append(list, item.String())
	}
	return list
}

// Record returns a plain object. Its arguments alternate between keys and what Set accepts.
func (r *Realm) Record(pairs ...any) *goja.Object { return r.Assign(r.NewObject(), pairs...) }

// Assign sets properties on o, given as for Record, and returns o.
func (r *Realm) Assign(o *goja.Object, pairs ...any) *goja.Object {
	for i := 0; i < len(pairs); i += 2 {
		r.Set(o, pairs[i].(string), pairs[i+1])
	}
	return o
}

// Freeze is Object.freeze.
func (r *Realm) Freeze(o *goja.Object) *goja.Object {
	r.Invoke(r.Intrinsic("Object"), "freeze", o)
	return o
}

// Bytes returns the memory behind a Buffer, a typed array or a DataView, without copying.
func Bytes(v goja.Value) (bytes []byte, ok bool) { return engine.ViewBytes(v) }

// Uint8Array returns a Uint8Array that takes over data.
func (r *Realm) Uint8Array(data []byte) *goja.Object {
	return r.Construct(r.Intrinsic("Uint8Array"), r.ToValue(r.NewArrayBuffer(data)))
}

// Buffer returns a Buffer that takes over data.
func (r *Realm) Buffer(data []byte) *goja.Object {
	if r.bufferPrototype == nil {
		r.bufferPrototype = Get(Get(r.Builtin("buffer"), "Buffer"), "prototype").ToObject(r.Runtime)
	}
	buffer := r.Uint8Array(data)
	Must(buffer.SetPrototype(r.bufferPrototype))
	return buffer
}
