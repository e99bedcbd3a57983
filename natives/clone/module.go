// Package clone is the structured clone algorithm.
//
// A class written in JavaScript takes part through two methods, whose keys internal/clone exports.
// [kClone]() describes an object, and [kTransfer]() also takes it out of use. Both return
// [moduleId, data], and kTransfer may add a transfer list for data. The receiving side calls
// require(moduleId).revive(data). A kClone that is null forbids cloning, and one that returns
// nothing leaves the object to be cloned as an ordinary one.
package clone

import (
	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer"
)

// Package provides structuredClone and internal/clone.
var Package = loader.Package{
	Name: "clone",
	Modules: map[string]loader.Builtin{"internal/clone": {Native: func(p *loader.Process) *goja.Object {
		return functions.Install(&p.Realm, p.Record("kClone", cloneKey, "kTransfer", transferKey), p)
	}}},
	Globals: map[string][]string{"internal/clone": {"structuredClone"}},
}

var cloneKey, transferKey = goja.NewSymbol("kClone"), goja.NewSymbol("kTransfer")

var functions = realm.Methods[*loader.Process]{
	"structuredClone": structuredClone,
	"markAsUncloneable": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		if o, ok := call.Argument(0).(*goja.Object); ok {
			p.DefineSymbol(o, cloneKey, realm.Null, realm.Configurable)
		}
		return realm.Undefined
	},
	"markAsUntransferable": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		if realm.IsObject(call.Argument(0)) {
			p.Invoke(buffer.Untransferable(p), "add", call.Argument(0))
		}
		return realm.Undefined
	},
	"isMarkedAsUntransferable": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.Invoke(buffer.Untransferable(p), "has", call.Argument(0))
	},
}

// TransferList returns the items of an iterable object, and whether v is one.
func TransferList(p *loader.Process, v goja.Value) (items []goja.Value, iterable bool) {
	if !engine.IsFunction(realm.GetSymbol(v, goja.SymIterator)) {
		return nil, false
	}
	p.ForOf(v, func(item goja.Value) bool {
		items = append(items, item)
		return true
	})
	return items, true
}

func structuredClone(p *loader.Process, call goja.FunctionCall) goja.Value {
	if len(call.Arguments) == 0 {
		panic(p.Coded(realm.TypeError, "ERR_MISSING_ARGS", `The "The value argument must be specified" argument must be specified`))
	}
	invalid := func(why string) *goja.Object {
		return p.Coded(realm.TypeError, "ERR_INVALID_ARG_TYPE", "Failed to execute 'structuredClone': %s", why)
	}
	value, options := call.Argument(0), call.Argument(1)
	if !realm.IsNullish(options) && !realm.IsObject(options) {
		panic(invalid("Options cannot be converted to a dictionary"))
	}
	transferList, iterable := TransferList(p, p.Or(realm.Get(options, "transfer"), p.Array()))
	if !iterable {
		panic(invalid("transfer in Options can not be converted to sequence."))
	}
	for _, item := range transferList {
		if !realm.IsObject(item) {
			panic(p.Coded(realm.TypeError, "ERR_INVALID_ARG_TYPE", "Value is not an object"))
		}
	}
	clone, _ := Serialize(p, value, transferList).Deserialize(p)
	return clone
}
