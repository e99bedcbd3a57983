package loader

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
)

// classMethods is internal/classes, which helps the built-ins' scripts put their exports together.
var classMethods = realm.Methods[*Process]{
	// inherit(Class, Parent, members?) makes a class of a plain function. Packages extend Node's
	// classes with Parent.call(this), and call them without new, neither of which `class` allows.
	"inherit": action(func(p *Process, call goja.FunctionCall) {
		class, parent := call.Argument(0).ToObject(p.Runtime), call.Argument(1).ToObject(p.Runtime)
		prototype := realm.Get(class, "prototype").ToObject(p.Runtime)
		realm.Must(class.SetPrototype(parent))
		realm.Must(prototype.SetPrototype(realm.Get(parent, "prototype").ToObject(p.Runtime)))
		if members, object := call.Argument(2), p.Intrinsic("Object"); realm.IsObject(members) {
			p.Invoke(object, "defineProperties", prototype, p.Invoke(object, "getOwnPropertyDescriptors", members))
		}
	}),
	// defineLazy(object, names, create) defines plain properties, each made by create(name) when it is first used.
	"defineLazy": action(func(p *Process, call goja.FunctionCall) {
		create := call.Argument(2)
		p.Lazy(call.Argument(0).ToObject(p.Runtime), realm.StringItems(call.Argument(1)), realm.Plain, func(name string) goja.Value {
			return p.Call(create, realm.Undefined, p.String(name))
		})
	}),
	// refuse(object, moduleId, why, names) defines functions that throw when they are called or constructed.
	"refuse": action(func(p *Process, call goja.FunctionCall) {
		p.Refuse(call.Argument(0).ToObject(p.Runtime), call.Argument(1).String(), call.Argument(2).String(), call.Argument(3).String())
	}),
}

// Refuse gives the exports of module id members, named in one string, that throw when they are
// called or constructed.
func (p *Process) Refuse(exports *goja.Object, id, why, members string) {
	p.Lazy(exports, strings.Fields(members), realm.Plain, func(name string) goja.Value {
		member, _ := p.Class(name, 0, func(goja.ConstructorCall) *goja.Object { panic(p.Unsupported(id+"."+name, why)) })
		return member
	})
}

// Binding returns a built-in whose exports are the given functions.
func Binding(methods realm.Methods[*Process]) Builtin {
	return Builtin{Native: func(p *Process) *goja.Object { return methods.Install(&p.Realm, p.NewObject(), p) }}
}
