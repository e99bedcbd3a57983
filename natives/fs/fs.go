// Package fs is node:fs, node:fs/promises and node:constants.
//
// Each operation is written once, in Go (see request). Only the classes that extend EventEmitter or a
// stream, and Dir, are JavaScript, each loaded when it is first used.
package fs

import (
	"embed"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

//go:embed *.js
var scripts embed.FS

// Package lists the modules.
var Package = loader.Package{
	Name:    "fs",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"fs":                  {Native: func(p *loader.Process) *goja.Object { return moduleOf(p).exports() }},
		"fs/promises":         {Native: func(p *loader.Process) *goja.Object { return moduleOf(p).promises() }},
		"internal/fs/binding": {Native: func(p *loader.Process) *goja.Object { return moduleOf(p).binding() }},
		"constants":           {Native: func(p *loader.Process) *goja.Object { return moduleOf(p).allConstants() }},
	},
}

// module is the state of fs in one process.
type module struct {
	*loader.Process
	stdio     [3]*vfs.File
	warned    map[string]bool
	constants *goja.Object

	statsClasses [2]*class // of numbers and of bigints
	direntClass  *class
	direntType   *goja.Symbol
}

func moduleOf(p *loader.Process) *module {
	return loader.Local(p, func(p *loader.Process) *module { return &module{Process: p, warned: map[string]bool{}} })
}

var exportNames = sync.OnceValue(func() []string {
	return append(operationNames(func(traits) bool { return true }, "", "Sync"),
		"createReadStream", "createWriteStream", "exists", "existsSync", "lchmod", "lchmodSync", "mkdtempDisposableSync",
		"openAsBlob", "unwatchFile", "watch", "watchFile", "Dirent", "Stats", "Dir", "ReadStream", "WriteStream",
		"FileReadStream", "FileWriteStream", "Utf8Stream", "_toUnixTimestamp", "constants", "promises")
})

func (m *module) exports() *goja.Object {
	exports := m.NewObject()
	m.Lazy(exports, exportNames(), realm.Plain, m.export)
	for _, name := range [...]string{"F_OK", "R_OK", "W_OK", "X_OK"} {
		m.Accessor(exports, name, 0, func(goja.Value) goja.Value {
			m.warnOnce("fs."+name+" is deprecated, use fs.constants."+name+" instead", "DeprecationWarning", "DEP0176")
			return m.constantsObject().Get(name)
		}, nil)
	}
	return exports
}

func (m *module) export(name string) goja.Value {
	switch name {
	case "createReadStream", "createWriteStream":
		// Some programs call these with new.
		create, _ := m.Class(name, 2, func(call goja.ConstructorCall) *goja.Object {
			class := realm.Get(m.Builtin("fs"), strings.TrimPrefix(name, "create"))
			return m.Construct(class, call.Argument(0), call.Argument(1))
		})
		return create
	case "watch":
		return m.scriptFunction("watcher", name, 3)
	case "watchFile", "unwatchFile":
		return m.scriptFunction("stat_watcher", name, 3)
	case "ReadStream", "FileReadStream":
		return m.script("read_stream", "ReadStream")
	case "WriteStream", "FileWriteStream":
		return m.script("write_stream", "WriteStream")
	case "Utf8Stream":
		return m.script("utf8_stream", name)
	case "Dir":
		return m.script("dir", name)
	case "Dirent":
		return m.dirents().constructor
	case "Stats":
		return m.stats(false).constructor
	case "constants":
		return m.constantsObject()
	case "promises":
		return m.Builtin("fs/promises")
	case "exists":
		return m.existsFunction()
	case "existsSync":
		return m.Function(name, 1, m.existsSync)
	case "openAsBlob":
		return m.Function(name, 1, m.openAsBlob)
	case "mkdtempDisposableSync":
		return m.syncFunction(&mkdtempDisposableOperation)
	case "_toUnixTimestamp":
		return m.Function("toUnixTimestamp", 1, func(call goja.FunctionCall) goja.Value {
			return m.ToValue(m.toSeconds(call.Argument(0), "time"))
		})
	case "lchmod", "lchmodSync": // only macOS has them
		return realm.Undefined
	}
	return m.operationFunction(name)
}

func (m *module) operationFunction(name string) goja.Value {
	name, isSync := strings.CutSuffix(name, "Sync")
	create := m.callbackFunction
	if isSync {
		create = m.syncFunction
	}
	fn := create(operationNamed(name))
	if name == "realpath" {
		m.Set(fn, "native", create(&nativeRealpathOperation))
	}
	return fn
}

func (m *module) promises() *goja.Object {
	names := operationNames(func(t traits) bool { return t&onDescriptor == 0 }, "")
	exports := m.NewObject()
	m.Lazy(exports, append(names, "lchmod", "mkdtempDisposable", "watch", "constants"), realm.Plain, func(name string) goja.Value {
		switch name {
		case "glob", "watch":
			return m.scriptFunction("iterators", name, 2)
		case "realpath":
			return m.promiseFunction(&nativeRealpathOperation, promiseForm)
		case "lchmod":
			return m.promiseFunction(&lchmodOperation, promiseForm)
		case "mkdtempDisposable":
			return m.promiseFunction(&mkdtempDisposableOperation, promiseForm)
		case "constants":
			return m.constantsObject()
		}
		return m.promiseFunction(operationNamed(name), promiseForm)
	})
	return exports
}

// binding is what the scripts use: the promise form of each operation, on descriptors, and a few helpers.
func (m *module) binding() *goja.Object {
	exports := helpers.Install(&m.Realm, m.NewObject(), m)
	m.Lazy(exports, operationNames(func(traits) bool { return true }, ""), realm.Plain, func(name string) goja.Value {
		return m.promiseFunction(operationNamed(name), handleForm)
	})
	return exports
}

var helpers = realm.Methods[*module]{
	// toPath(path) checks a path, and turns a URL into a string.
	"toPath": func(m *module, call goja.FunctionCall) goja.Value {
		path := m.fromURL(call.Argument(0))
		m.toPath(path, "path")
		return path
	},
	// toOptions(options) checks the options or encoding that most functions take, and returns an object.
	"toOptions": func(m *module, call goja.FunctionCall) goja.Value {
		given := m.toOptions(call.Argument(0))
		if given.object == nil {
			return m.Record("encoding", given.encodingName)
		}
		return given.object
	},
	// afterTurn(callback) calls back when a system call would have.
	"afterTurn": func(m *module, call goja.FunctionCall) goja.Value {
		callback := call.Argument(0)
		m.Loop.Complete("FSReqCallback", func() { m.Call(callback, realm.Undefined) })
		return realm.Undefined
	},
	"currentStats": (*module).currentStats,
	"startWatch":   (*module).startWatch,
}

func (m *module) script(file, name string) goja.Value {
	return realm.Get(m.Builtin("internal/fs/"+file), name)
}

// scriptFunction loads a script's function only when it is called, not when fs is copied or destructured.
func (m *module) scriptFunction(file, name string, length int) goja.Value {
	return m.Function(name, length, func(call goja.FunctionCall) goja.Value {
		args := append([]goja.Value(nil), call.Arguments...)
		return m.Call(m.script(file, name), realm.Undefined, args...)
	})
}

func (m *module) warnOnce(message, name, code string) {
	if !m.warned[name+code] {
		m.warned[name+code] = true
		m.EmitWarning(message, name, code)
	}
}
