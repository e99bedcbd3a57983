package goja

import "github.com/dop251/goja/unistring"

func init() {
	provide("Contextify", func(r *Runtime, sandbox *Object) {
		g := &sandboxGlobal{own: r.globalObject, sandbox: sandbox}
		r.globalObject = r.initObject(g, &g.baseObject, nil)
	})
}

// sandboxGlobal is the global object of a vm context. It reads from the sandbox first, and
// writes to both the sandbox and the realm's own global object.
type sandboxGlobal struct {
	baseObject
	own, sandbox *Object
}

// declarationTarget returns the object that holds var declarations, which a sandbox does not see.
func (r *Runtime) declarationTarget() objectImpl {
	if g, ok := r.globalObject.self.(*sandboxGlobal); ok {
		return g.own.self
	}
	return r.globalObject.self
}

// hasBinding reports whether strict code may assign to a global. What a sandbox inherits counts,
// although `in` does not see it.
func hasBinding(global objectImpl, name unistring.String) bool {
	g, ok := global.(*sandboxGlobal)
	return ok && g.sandbox.self.hasPropertyStr(name) || global.hasPropertyStr(name)
}

// publishFunctions copies newly declared global functions to the sandbox, if there is one.
func (r *Runtime) publishFunctions(names []unistring.String) {
	if g, ok := r.globalObject.self.(*sandboxGlobal); ok {
		for _, name := range names {
			g.sandbox.self.setOwnStr(name, g.own.self.getStr(name, nil), false)
		}
	}
}

func (g *sandboxGlobal) read(key, receiver Value) Value {
	v := g.sandbox.get(key, nil)
	if v == nil {
		if receiver == nil {
			receiver = g.val
		}
		v = g.own.get(key, receiver)
	}
	if v == Value(g.sandbox) {
		return g.val
	}
	return v
}

func (g *sandboxGlobal) describe(key Value) Value {
	if property := g.sandbox.getOwnProp(key); property != nil {
		return property
	}
	return g.own.getOwnProp(key)
}

func isReadOnly(property Value) bool {
	p, ok := property.(*valueProperty)
	return ok && !p.accessor && !p.writable
}

func (g *sandboxGlobal) write(key, v Value, throw bool) bool {
	if isReadOnly(g.own.getOwnProp(key)) {
		return g.own.setOwn(key, v, throw)
	}
	existing := g.sandbox.getOwnProp(key)
	if isReadOnly(existing) {
		return g.sandbox.defineOwnProperty(key, PropertyDescriptor{Writable: FLAG_TRUE}, throw)
	}
	g.sandbox.setOwn(key, v, false)
	if p, ok := existing.(*valueProperty); ok && p.accessor {
		return true
	}
	return g.own.setOwn(key, v, throw)
}

// writeInherited is an assignment to an object that has the global among its prototypes.
func (g *sandboxGlobal) writeInherited(key, v, receiver Value, throw bool) (ok, handled bool) {
	if g.sandbox.hasProperty(key) {
		return g.sandbox.set(key, v, receiver, throw), true
	}
	return g.own.set(key, v, receiver, throw), true
}

func (g *sandboxGlobal) define(key Value, descriptor PropertyDescriptor, throw bool) bool {
	if own := g.own.getOwnProp(key); isReadOnly(own) && !own.(*valueProperty).configurable {
		return g.own.defineOwnProperty(key, descriptor, throw)
	}
	isNew := !g.sandbox.hasOwnProperty(key)
	if !g.sandbox.defineOwnProperty(key, descriptor, throw) {
		return false
	}
	if isNew || g.own.hasOwnProperty(key) {
		g.own.defineOwnProperty(key, descriptor, false)
	}
	return true
}

func (g *sandboxGlobal) remove(key Value, throw bool) bool {
	return g.sandbox.delete(key, throw) && g.own.delete(key, throw)
}

func (g *sandboxGlobal) has(key Value) bool {
	return g.sandbox.hasOwnProperty(key) || g.own.hasProperty(key)
}

// mergeKeys appends the keys of the own global, then those that only the sandbox has.
func (g *sandboxGlobal) mergeKeys(keys []Value, list func(objectImpl) []Value) []Value {
	seen := newOrderedMap(g.val.runtime.getHash())
	for _, key := range append(list(g.own.self), list(g.sandbox.self)...) {
		if !seen.has(key) {
			seen.set(key, key)
			keys = append(keys, key)
		}
	}
	return keys
}

func (g *sandboxGlobal) iterate(keys []Value) iterNextFunc {
	return func() (propIterItem, iterNextFunc) {
		for i, key := range keys {
			if property := g.describe(key); property != nil {
				enumerable := true
				if p, ok := property.(*valueProperty); ok {
					enumerable = p.enumerable
				}
				item := propIterItem{name: key, enumerable: _ENUM_FALSE}
				if enumerable {
					item.enumerable = _ENUM_TRUE
				}
				return item, g.iterate(keys[i+1:])
			}
		}
		return propIterItem{}, nil
	}
}

func (g *sandboxGlobal) stringKeys(all bool, keys []Value) []Value {
	return g.mergeKeys(keys, func(o objectImpl) []Value { return o.stringKeys(all, nil) })
}

func (g *sandboxGlobal) symbols(all bool, keys []Value) []Value {
	return g.mergeKeys(keys, func(o objectImpl) []Value { return o.symbols(all, nil) })
}

func (g *sandboxGlobal) keys(all bool, keys []Value) []Value {
	return g.symbols(all, g.stringKeys(all, keys))
}

func (g *sandboxGlobal) iterateStringKeys() iterNextFunc { return g.iterate(g.stringKeys(true, nil)) }
func (g *sandboxGlobal) iterateSymbols() iterNextFunc    { return g.iterate(g.symbols(true, nil)) }

func (g *sandboxGlobal) proto() *Object { return g.own.self.proto() }

func (g *sandboxGlobal) setProto(proto *Object, throw bool) bool {
	return g.own.self.setProto(proto, throw)
}

func (g *sandboxGlobal) preventExtensions(throw bool) bool {
	g.val.runtime.typeErrorResult(throw, "Cannot freeze")
	return false
}

// The rest is goja's interface, which has a method for each kind of key. An index is passed on as a string.

func (g *sandboxGlobal) hasAndGetStr(name unistring.String, receiver Value) (Value, bool) {
	v := g.getStr(name, receiver)
	return v, v != nil
}

func (g *sandboxGlobal) getStr(name unistring.String, receiver Value) Value {
	return g.read(stringValueFromRaw(name), receiver)
}

func (g *sandboxGlobal) getOwnPropStr(name unistring.String) Value {
	return g.describe(stringValueFromRaw(name))
}

func (g *sandboxGlobal) setOwnStr(name unistring.String, v Value, throw bool) bool {
	return g.write(stringValueFromRaw(name), v, throw)
}

func (g *sandboxGlobal) setForeignStr(name unistring.String, v, receiver Value, throw bool) (bool, bool) {
	return g.writeInherited(stringValueFromRaw(name), v, receiver, throw)
}

func (g *sandboxGlobal) setForeignIdx(index valueInt, v, receiver Value, throw bool) (bool, bool) {
	return g.writeInherited(index, v, receiver, throw)
}

func (g *sandboxGlobal) setForeignSym(s *Symbol, v, receiver Value, throw bool) (bool, bool) {
	return g.writeInherited(s, v, receiver, throw)
}

func (g *sandboxGlobal) defineOwnPropertyStr(name unistring.String, d PropertyDescriptor, throw bool) bool {
	return g.define(stringValueFromRaw(name), d, throw)
}

func (g *sandboxGlobal) defineOwnPropertySym(s *Symbol, d PropertyDescriptor, throw bool) bool {
	return g.define(s, d, throw)
}

func (g *sandboxGlobal) deleteStr(name unistring.String, throw bool) bool {
	return g.remove(stringValueFromRaw(name), throw)
}

func (g *sandboxGlobal) hasPropertyStr(name unistring.String) bool {
	return g.has(stringValueFromRaw(name))
}

func (g *sandboxGlobal) hasOwnPropertyStr(name unistring.String) bool {
	return g.getOwnPropStr(name) != nil
}

func (g *sandboxGlobal) getSym(s *Symbol, receiver Value) Value        { return g.read(s, receiver) }
func (g *sandboxGlobal) getOwnPropSym(s *Symbol) Value                 { return g.describe(s) }
func (g *sandboxGlobal) setOwnSym(s *Symbol, v Value, throw bool) bool { return g.write(s, v, throw) }
func (g *sandboxGlobal) deleteSym(s *Symbol, throw bool) bool          { return g.remove(s, throw) }
func (g *sandboxGlobal) hasPropertySym(s *Symbol) bool                 { return g.has(s) }
func (g *sandboxGlobal) hasPropertyIdx(index valueInt) bool            { return g.has(index) }
func (g *sandboxGlobal) hasOwnPropertySym(s *Symbol) bool              { return g.describe(s) != nil }
