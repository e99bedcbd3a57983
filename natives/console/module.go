// Package console is the global console and the Console class.
package console

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/inspect"
)

// Package provides console.
var Package = loader.Package{
	Name:    "console",
	Modules: map[string]loader.Builtin{"console": {Native: newGlobal}},
	Globals: map[string][]string{"console": {"console"}},
}

// stateKey leads from a console, or from what inherits from one, to its state.
var stateKey = goja.NewSymbol("kIsConsole")

type console struct {
	*inspect.Inspector
	object *goja.Object
	// outputs are by descriptor: 1 and 2.
	outputs [3]output
	// ownStreams says that the streams are the properties _stdout and _stderr, not those of the process.
	ownStreams bool
	// colorMode is nil for 'auto'.
	colorMode   goja.Value
	groupIndent int
	indentation string
	counts      map[string]int
}

func newConsole(p *loader.Process, object *goja.Object) *console {
	return &console{Inspector: inspect.For(p), object: object, groupIndent: 2, counts: map[string]int{}}
}

// finish adds the members that follow the methods.
func (c *console) finish(ignoreErrors bool) {
	c.Define(c.object, "_ignoreErrors", ignoreErrors, realm.Hidden)
	c.Lazy(c.object, []string{"_times"}, realm.Hidden, func(string) goja.Value { return c.Construct(c.Intrinsic("Map")) })
	c.DefineSymbol(c.object, stateKey, engine.NewHostObject(c.NewObject(), c), realm.Hidden)
	c.DefineSymbol(c.object, goja.SymToStringTag, "console", realm.Configurable)
}

// The members of the global console that talk to a debugger. With none attached they do next to nothing.
var debuggerMethods = []string{"profile", "profileEnd", "timeStamp", "context", "createTask"}

func newGlobal(p *loader.Process) *goja.Object {
	c := newConsole(p, p.CreateObject(p.NewObject()))
	p.Lazy(c.object, append(append(methodNames(), "Console"), debuggerMethods...), realm.Plain, c.globalMember)
	for fd := stdout; fd <= stderr; fd++ {
		if getter := c.streamGetter(fd); getter != nil && isWrittenInGo(getter) {
			c.outputs[fd].getter = getter
		}
		p.Accessor(c.object, "_"+streamNames[fd], realm.Configurable,
			func(goja.Value) goja.Value { return c.stream(fd) },
			func(_, stream goja.Value) { c.outputs[fd].stream = stream })
	}
	c.finish(true)
	return c.object
}

func isWrittenInGo(fn *goja.Object) bool { return strings.HasSuffix(fn.String(), "[native code] }") }

func (c *console) globalMember(name string) goja.Value {
	if name == "Console" {
		return newClass(c.Process)
	}
	run := methodNamed(name)
	return c.Realm.Function(name, 0, func(call goja.FunctionCall) goja.Value {
		switch {
		case run != nil:
			run(c, call)
		case name == "context":
			return c.object
		case name == "createTask":
			task := c.NewObject()
			c.Method(task, "run", 0, func(call goja.FunctionCall) goja.Value { return c.Call(call.Argument(0), realm.Undefined) })
			return task
		}
		return realm.Undefined
	})
}
