package goja

import "math"

type hostView = struct {
	Type                   string
	Buffer                 *Object
	ByteOffset, ByteLength int
	Length                 int
}

func init() {
	provide("ProxyParts", proxyParts)
	provide("Entries", hostEntries)
	provide("Size", func(o *Object) int { return collectionOf(o).size })
	provide("Lookup", func(o *Object, key Value) (Value, bool) {
		return nilSafe(collectionOf(o).get(key)), collectionOf(o).has(key)
	})
	provide("Insert", func(o *Object, key, value Value) { collectionOf(o).set(key, value) })
	provide("Unbox", hostUnbox)
	provide("RegExpParts", func(o *Object) (source, flags Value) {
		// A fresh object has none of the getters that a program may have put on this one.
		re, r := o.self.(*regexpObject), o.runtime
		clean := r.newRegexpObject(re.pattern, r.getRegExpPrototype()).val
		return clean.self.getStr("source", nil), clean.self.getStr("flags", nil)
	})
	provide("ViewOf", hostViewOf)
	provide("BufferBytes", func(o *Object) ([]byte, bool) {
		b := o.self.(*arrayBufferObject)
		return b.data, b.detached
	})
	provide("NewByteView", func(buffer *Object, offset, length int, proto *Object) *Object {
		r := proto.runtime
		r.getUint8Array()
		b := buffer.self.(*arrayBufferObject)
		view := r.newUint8ArrayObject(b, offset, length, proto).val
		b.addView(view, length, fixedLengthArguments)
		return view
	})
	provide("NewHostObject", func(proto *Object, state any) *Object {
		host := &slotObject{state: state}
		return proto.runtime.initObject(host, &host.baseObject, proto)
	})
	provide("HostState", func(v Value) any {
		if o, ok := v.(*Object); ok {
			if host, ok := o.self.(*slotObject); ok {
				return host.state
			}
		}
		return nil
	})
}

var fixedLengthArguments = []Value{_null, _null, _null}

// slotObject is an ordinary object with an internal slot for the embedder.
type slotObject struct {
	baseObject
	state any
}

func proxyParts(o *Object) (target, handler *Object) {
	p := o.self.(*proxyObject)
	if script, ok := p.handler.(*jsProxyHandler); ok {
		return p.target, script.handler
	}
	return p.target, o.runtime.NewObject()
}

func collectionOf(o *Object) *orderedMap {
	if m, ok := o.self.(*mapObject); ok {
		return m.m
	}
	return o.self.(*setObject).m
}

func hostEntries(o *Object) (items []Value, pairs bool) {
	var cursor orderedMapIter // a copy, so that an iterator stays where it is
	kind, isSet := iterationKindKeyValue, false
	switch self := o.self.(type) {
	case *mapObject:
		cursor = *self.m.newIter()
	case *setObject:
		cursor, kind = *self.m.newIter(), iterationKindKey
	case *mapIterObject:
		if kind = self.kind; self.iter != nil {
			cursor = *self.iter
		}
	case *setIterObject:
		if kind, isSet = self.kind, true; self.iter != nil {
			cursor = *self.iter
		}
	}
	for entry := cursor.next(); entry != nil; entry = cursor.next() {
		if kind != iterationKindValue {
			items = append(items, entry.key)
		}
		if kind != iterationKindKey && isSet {
			items = append(items, entry.key)
		} else if kind != iterationKindKey {
			items = append(items, entry.value)
		}
	}
	return items, kind == iterationKindKeyValue
}

func hostUnbox(o *Object) Value {
	switch self := o.self.(type) {
	case *stringObject:
		return self.value
	case *dateObject:
		if !self.isSet() {
			return valueFloat(math.NaN())
		}
		return intToValue(self.msec)
	}
	return o.self.(*primitiveValueObject).pValue
}

func hostViewOf(v Value) (hostView, bool) {
	o, ok := v.(*Object)
	if !ok {
		return hostView{}, false
	}
	var view hostView
	var viewed *arrayBufferObject
	switch self := o.self.(type) {
	case *typedArrayObject:
		viewed = self.viewedArrayBuf
		view = hostView{elementTypeName(self.typedArray), viewed.val, self.offset * self.elemSize, self.length * self.elemSize, self.length}
	case *dataViewObject:
		viewed = self.viewedArrayBuf
		view = hostView{"DataView", viewed.val, self.byteOffset, self.byteLen, self.byteLen}
	default:
		return view, false
	}
	if viewed.detached {
		view.ByteOffset, view.ByteLength, view.Length = 0, 0, 0
	}
	return view, true
}

func elementTypeName(elements typedArray) string {
	switch elements.(type) {
	case *uint8Array:
		return "Uint8Array"
	case *uint8ClampedArray:
		return "Uint8ClampedArray"
	case *int8Array:
		return "Int8Array"
	case *uint16Array:
		return "Uint16Array"
	case *int16Array:
		return "Int16Array"
	case *uint32Array:
		return "Uint32Array"
	case *int32Array:
		return "Int32Array"
	case *float16Array:
		return "Float16Array"
	case *float32Array:
		return "Float32Array"
	case *float64Array:
		return "Float64Array"
	case *bigInt64Array:
		return "BigInt64Array"
	}
	return "BigUint64Array"
}
