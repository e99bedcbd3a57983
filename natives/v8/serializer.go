package v8

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/clone"
	"nodeglass/natives/util/types"
)

// newClass returns a class whose instances carry the state that create makes, for its methods.
func newClass[S any](p *loader.Process, name string, methods realm.Methods[S], create func(call goja.ConstructorCall) (state S, self **goja.Object)) *goja.Object {
	class, prototype := p.Class(name, 0, func(call goja.ConstructorCall) *goja.Object {
		if call.NewTarget == nil {
			panic(p.Coded(realm.TypeError, "ERR_CONSTRUCT_CALL_REQUIRED", "Class constructor %s cannot be invoked without 'new'", name))
		}
		state, self := create(call)
		*self = p.Invoke(p.Intrinsic("Object"), "assign", engine.NewHostObject(call.This.Prototype(), state), call.This).(*goja.Object)
		return *self
	})
	for _, method := range slices.Sorted(maps.Keys(methods)) {
		p.Method(prototype, method, 0, func(call goja.FunctionCall) goja.Value {
			state, ok := engine.HostState(call.This).(S)
			if !ok {
				panic(p.NewTypeError("Illegal invocation"))
			}
			return methods[method](state, call)
		})
	}
	return class
}

func invalidArgument(p *loader.Process, message string) *goja.Object {
	return p.Coded(realm.TypeError, "ERR_INVALID_ARG_TYPE", "%s", message)
}

// uint32Argument converts an argument as `>>> 0` does.
func uint32Argument(call goja.FunctionCall, index int) uint64 {
	return uint64(uint32(call.Argument(index).ToInteger()))
}

type serializer struct {
	*clone.Writer
	self        *goja.Object
	viewsAsHost bool
}

func newSerializerClass(p *loader.Process) *goja.Object {
	class := newClass(p, "Serializer", serializerMethods, func(goja.ConstructorCall) (*serializer, **goja.Object) {
		s := new(serializer)
		s.Writer = clone.NewWriter(p, s)
		return s, &s.self
	})
	p.Set(class.Get("prototype").(*goja.Object), "_getDataCloneError", p.Intrinsic("Error"))
	return class
}

func (s *serializer) Refuse(message string) goja.Value {
	return s.Invoke(s.self, "_getDataCloneError", s.String(message))
}

func (s *serializer) IsHostObject(_ *goja.Object, kind engine.Kind) bool {
	return kind == engine.KindHost || s.viewsAsHost && (kind == engine.KindTypedArray || kind == engine.KindDataView)
}

// delegate calls a method that a subclass may have, without which o cannot be written.
func (s *serializer) delegate(method string, o *goja.Object) goja.Value {
	if !engine.IsFunction(realm.Get(s.self, method)) {
		panic(s.Refuse("#<" + realm.Get(realm.Get(o, "constructor"), "name").String() + "> could not be cloned."))
	}
	return s.Invoke(s.self, method, o)
}

func (s *serializer) WriteHostObject(o *goja.Object) { s.delegate("_writeHostObject", o) }

func (s *serializer) SharedBufferID(o *goja.Object) int {
	return int(uint32(s.delegate("_getSharedArrayBufferId", o).ToInteger()))
}

func procedure[S any](run func(state S, call goja.FunctionCall)) func(S, goja.FunctionCall) goja.Value {
	return func(state S, call goja.FunctionCall) goja.Value {
		run(state, call)
		return realm.Undefined
	}
}

var serializerMethods = realm.Methods[*serializer]{
	"writeHeader": procedure(func(s *serializer, _ goja.FunctionCall) { s.Header() }),
	"writeUint32": procedure(func(s *serializer, call goja.FunctionCall) { s.Uint(uint32Argument(call, 0)) }),
	"writeUint64": procedure(func(s *serializer, call goja.FunctionCall) {
		s.Uint(uint32Argument(call, 0)<<32 | uint32Argument(call, 1))
	}),
	"writeDouble": procedure(func(s *serializer, call goja.FunctionCall) { s.Double(call.Argument(0).ToFloat()) }),
	"writeValue": func(s *serializer, call goja.FunctionCall) goja.Value {
		s.Value(call.Argument(0))
		return s.ToValue(true)
	},
	"writeRawBytes": procedure(func(s *serializer, call goja.FunctionCall) {
		data, ok := realm.Bytes(call.Argument(0))
		if !ok {
			panic(invalidArgument(s.Process, "source must be a TypedArray or a DataView"))
		}
		s.Data = append(s.Data, data...)
	}),
	"releaseBuffer": func(s *serializer, _ goja.FunctionCall) goja.Value {
		data := s.Data
		s.Data = nil
		return s.Buffer(slices.Clip(data))
	},
	"transferArrayBuffer": procedure(func(s *serializer, call goja.FunctionCall) {
		id := uint32Argument(call, 0)
		if engine.KindOf(call.Argument(1)) != engine.KindArrayBuffer {
			panic(invalidArgument(s.Process, "arrayBuffer must be an ArrayBuffer"))
		}
		s.Transferred[call.Argument(1).(*goja.Object)] = int(id)
	}),
	"_setTreatArrayBufferViewsAsHostObjects": procedure(func(s *serializer, call goja.FunctionCall) {
		s.viewsAsHost = call.Argument(0).ToBoolean()
	}),
}

type deserializer struct {
	*clone.Reader
	self    *goja.Object
	buffers map[int]*goja.Object
}

func newDeserializerClass(p *loader.Process) *goja.Object {
	return newClass(p, "Deserializer", deserializerMethods, func(call goja.ConstructorCall) (*deserializer, **goja.Object) {
		data, ok := realm.Bytes(call.Argument(0))
		if !ok {
			panic(invalidArgument(p, "buffer must be a TypedArray or a DataView"))
		}
		p.Set(call.This, "buffer", call.Argument(0))
		d := &deserializer{buffers: map[int]*goja.Object{}}
		d.Reader = clone.NewReader(p, d, data)
		return d, &d.self
	})
}

func (d *deserializer) BufferByID(id int, _ bool) *goja.Object { return d.buffers[id] }

func (d *deserializer) ReadHostObject() goja.Value {
	o := d.Invoke(d.self, "_readHostObject")
	if !realm.IsObject(o) {
		panic(d.NewTypeError("readHostObject must return an object"))
	}
	return o
}

// raw gives a failure to read the name of the method.
func raw(name string, read func(d *deserializer, call goja.FunctionCall) goja.Value) func(*deserializer, goja.FunctionCall) goja.Value {
	return func(d *deserializer, call goja.FunctionCall) (v goja.Value) {
		if d.Try(func() { v = read(d, call) }) != nil {
			panic(d.NewError(realm.Error, name+"() failed"))
		}
		return v
	}
}

var deserializerMethods = realm.Methods[*deserializer]{
	"readHeader": func(d *deserializer, _ goja.FunctionCall) goja.Value {
		d.Header()
		return d.ToValue(true)
	},
	"readValue":            func(d *deserializer, _ goja.FunctionCall) goja.Value { return d.Value() },
	"getWireFormatVersion": func(d *deserializer, _ goja.FunctionCall) goja.Value { return engine.Integer(d.Version) },
	"readUint32":           raw("ReadUint32", func(d *deserializer, _ goja.FunctionCall) goja.Value { return engine.Integer(int(uint32(d.Uint()))) }),
	"readDouble":           raw("ReadDouble", func(d *deserializer, _ goja.FunctionCall) goja.Value { return engine.Number(d.Double()) }),
	"readUint64": raw("ReadUint64", func(d *deserializer, _ goja.FunctionCall) goja.Value {
		n := d.Uint()
		return d.Array(engine.Integer(int(n>>32)), engine.Integer(int(uint32(n))))
	}),
	"readRawBytes": raw("ReadRawBytes", func(d *deserializer, call goja.FunctionCall) goja.Value {
		return d.Buffer(slices.Clone(d.Bytes(int(call.Argument(0).ToInteger()))))
	}),
	"transferArrayBuffer": procedure(func(d *deserializer, call goja.FunctionCall) {
		id := uint32Argument(call, 0)
		if !types.IsAnyArrayBuffer(call.Argument(1)) {
			panic(invalidArgument(d.Process, "arrayBuffer must be an ArrayBuffer or SharedArrayBuffer"))
		}
		d.buffers[int(id)] = call.Argument(1).(*goja.Object)
	}),
}
