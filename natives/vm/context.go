package vm

import (
	"slices"
	"strings"
	"time"
	"weak"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/intl"
	"nodeglass/natives/webassembly"
)

// context is a realm in which code can be run.
type context struct {
	*goja.Runtime
	// A context whose microtaskMode is afterEvaluate keeps its promise jobs to itself.
	ownsJobs bool
	jobs     []func()
}

// context opens a handle from createContext. Anything else stands for the main context.
func (b *binding) context(handle goja.Value) *context {
	if c, ok := engine.HostState(handle).(*context); ok {
		return c
	}
	return b.main
}

// createContext takes (sandbox or undefined, allowsEval, ownsMicrotasks) and returns a handle.
func (b *binding) createContext(call goja.FunctionCall) goja.Value {
	c := &context{Runtime: engine.NewRealm(b.Runtime)}
	engine.DefineLazy(c.GlobalObject(), []string{"console", "Intl", "WebAssembly"}, false, func(name string) goja.Value {
		switch name {
		case "Intl":
			return intl.New(b.Process, c.Runtime)
		case "WebAssembly":
			return webassembly.New(&realm.Realm{Runtime: c.Runtime, Builtin: b.Builtin})
		}
		return silentConsole(c.Runtime)
	})
	if sandbox, ok := call.Argument(0).(*goja.Object); ok {
		engine.Contextify(c.Runtime, sandbox)
	}
	if !call.Argument(1).ToBoolean() {
		engine.ForbidEval(c.Runtime)
	}
	if c.ownsJobs = call.Argument(2).ToBoolean(); c.ownsJobs {
		engine.TakeJobs(c.Runtime, func(job func()) { c.jobs = append(c.jobs, job) })
	}
	if len(b.contexts) == cap(b.contexts) {
		b.forgetDeadContexts()
		b.contexts = slices.Grow(b.contexts, len(b.contexts))
	}
	b.contexts = append(b.contexts, weak.Make(c))
	return b.handle(c)
}

// silentConsole is the console that V8 gives each context. It prints only to an inspector.
func silentConsole(rt *goja.Runtime) *goja.Object {
	const names = `debug error info log warn dir dirxml table trace group groupCollapsed groupEnd clear count
		countReset assert profile profileEnd time timeLog timeEnd timeStamp`
	console := rt.NewObject()
	engine.DefineLazy(console, strings.Fields(names), true, func(name string) goja.Value {
		return engine.NewFunction(rt, name, 0, func(goja.FunctionCall) goja.Value { return realm.Undefined })
	})
	return console
}

// evaluate runs body and then the context's own promise jobs, within the limits that readRunOptions made.
func (b *binding) evaluate(c *context, limits goja.Value, body func()) {
	outer := b.Async
	defer func() { b.Async = outer }()
	interrupted, timedOut := never, never
	if realm.Get(limits, "breakOnSigint").ToBoolean() {
		var release func()
		interrupted, release = b.TrapSignal(loader.SIGINT)
		defer release()
	}
	timeout := realm.Get(limits, "timeout")
	if !realm.IsNullish(timeout) {
		deadline := time.Now().Add(time.Duration(timeout.ToInteger()) * time.Millisecond)
		timedOut = func() bool { return time.Now().After(deadline) }
	}
	stopped := engine.RunUntil(b.Runtime, func() bool { return interrupted() || timedOut() }, func() {
		body()
		c.runJobs()
	})
	code, message := "ERR_SCRIPT_EXECUTION_TIMEOUT", "Script execution timed out after "+timeout.String()+"ms"
	if interrupted() {
		code, message = "ERR_SCRIPT_EXECUTION_INTERRUPTED", "Script execution was interrupted by `SIGINT`"
	} else if !stopped {
		return
	}
	c.jobs = nil
	panic(b.Assign(b.NewError(realm.Error, message), "code", code))
}

func never() bool { return false }

func (c *context) runJobs() {
	for len(c.jobs) > 0 {
		job := c.jobs[0]
		c.jobs = c.jobs[1:]
		job()
		engine.Poll(c.Runtime)
	}
}

// pointAt opens the stack of an error with the line of source at fault.
func (b *binding) pointAt(thrown goja.Value, site engine.Location) {
	err, ok := thrown.(*goja.Object)
	if !ok {
		return
	}
	arrow := loader.Arrow(site) + "\n"
	_ = b.Try(func() { // the first error matters more than one from a hostile stack property
		stack := realm.Get(err, "stack")
		if site.File != "" && goja.IsString(stack) && !strings.HasPrefix(stack.String(), arrow) {
			b.Set(err, "stack", arrow+stack.String())
		}
	})
}
