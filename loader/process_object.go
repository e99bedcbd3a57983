package loader

import (
	"strconv"

	"github.com/dop251/goja"

	"nodeglass/loader/cli"
	"nodeglass/loader/realm"
	"nodeglass/loader/trace"
	"nodeglass/vfs"
)

// newProcessObject builds the raw process: the facts, and the calls that go straight to the system.
func (p *Process) newProcessObject() *goja.Object {
	_, prototype := p.Class("process", 0, func(goja.ConstructorCall) *goja.Object { return nil })
	p.Object = p.CreateObject(prototype)
	p.expose("binding", "dlopen", "getBuiltinModule", "cwd", "chdir", "umask", "loadEnvFile", "openStdin", "ref", "unref",
		"getuid", "geteuid", "getgid", "getegid", "getgroups", "setuid", "seteuid", "setgid", "setegid", "setgroups",
		"initgroups", "execve", "setSourceMapsEnabled", "allowedNodeEnvironmentFlags", "report", "finalization", "threadCpuUsage",
		"_getActiveHandles", "_getActiveRequests", "_preload_modules", "_linkedBinding", "_debugProcess")
	p.DefineSymbol(p.Object, goja.SymToStringTag, "process", realm.Writable)
	p.Define(p.Object, "version", "v"+NodeVersion, realm.ReadOnly)
	p.Define(p.Object, "arch", "x64", realm.ReadOnly)
	p.Define(p.Object, "platform", "linux", realm.ReadOnly)
	p.Define(p.Object, "pid", p.PID, realm.ReadOnly)
	p.Define(p.Object, "moduleLoadList", p.natives.loadList, realm.ReadOnly)
	return p.Assign(p.Object, "title", p.Args[0], "ppid", p.PPID, "execPath", ExecPath, "debugPort", 9229, "domain", realm.Null,
		"sourceMapsEnabled", false, "execArgv", p.Strings(p.Options.ExecArgv), "argv", p.Strings(append(p.Args[:1:1], p.Options.Args...)))
}

// expose adds members to process, each made when it is first used.
func (p *Process) expose(names ...string) { p.Lazy(p.Object, names, realm.Plain, p.member) }

func (p *Process) member(name string) goja.Value {
	switch name {
	case "emitWarning":
		return realm.Get(p.Builtin("internal/warnings"), name)
	case "report", "finalization":
		return realm.Get(p.Builtin("internal/bootstrap/"+name), name)
	case "_getActiveHandles", "_getActiveRequests":
		return realm.Get(p.Builtin("internal/bootstrap/active"), name)
	case "_preload_modules":
		return p.Strings(p.Options.List("require"))
	case "hrtime":
		return p.newHrtime()
	case "memoryUsage":
		return p.newMemoryUsage()
	case "allowedNodeEnvironmentFlags":
		return p.Invoke(p.Builtin("internal/bootstrap/allowed_flags"), "create", p.Strings(cli.AllowedInEnvironment()))
	}
	body := processMethod(name)
	return p.Function(name, realm.LengthOf(name), func(call goja.FunctionCall) goja.Value { return body(p, call) })
}

func processMethod(name string) method {
	switch name {
	case "binding":
		return (*Process).binding
	case "dlopen":
		return (*Process).dlopen
	case "getBuiltinModule":
		return (*Process).getBuiltinModule
	case "cwd":
		return func(p *Process, _ goja.FunctionCall) goja.Value { return p.String(p.Files.Cwd()) }
	case "chdir":
		return action((*Process).chdir)
	case "umask":
		return (*Process).umask
	case "loadEnvFile":
		return action((*Process).loadEnvFile)
	case "openStdin":
		return func(p *Process, _ goja.FunctionCall) goja.Value {
			return p.Invoke(realm.Get(p.Object, "stdin"), "resume")
		}
	case "ref", "unref":
		return action(func(p *Process, call goja.FunctionCall) { p.setRef(call.Argument(0), name) })
	case "getuid", "geteuid", "getgid", "getegid":
		return func(p *Process, _ goja.FunctionCall) goja.Value { return p.ToValue(vfs.UID) }
	case "getgroups":
		return func(p *Process, _ goja.FunctionCall) goja.Value { return p.Array(p.ToValue(vfs.UID)) }
	case "uptime":
		return func(p *Process, _ goja.FunctionCall) goja.Value {
			return p.ToValue((p.Loop.Clock.Read() + p.ClockOffset).Seconds())
		}
	case "cpuUsage", "threadCpuUsage":
		return (*Process).cpuUsage
	case "resourceUsage":
		return (*Process).resourceUsage
	case "availableMemory", "constrainedMemory":
		return func(p *Process, _ goja.FunctionCall) goja.Value {
			return p.ToValue(memoryLimit(name == "availableMemory"))
		}
	case "nextTick":
		return (*Process).nextTick
	case "_tickCallback":
		return simpleAction((*Process).drain)
	case "getActiveResourcesInfo":
		return func(p *Process, _ goja.FunctionCall) goja.Value { return p.Strings(p.Loop.Active()) }
	case "kill":
		return (*Process).kill
	case "_kill":
		return (*Process).sendSignal
	case "exit":
		return action((*Process).exit)
	case "reallyExit":
		return action(func(p *Process, call goja.FunctionCall) { p.Exit(int(call.Argument(0).ToInteger())) })
	case "abort":
		return simpleAction(func(p *Process) { p.die(SIGABRT); p.checkStopped() })
	case "_rawDebug":
		return action(func(p *Process, call goja.FunctionCall) {
			p.report(p.Invoke(p.Builtin("internal/util/inspect"), "format", call.Arguments...).String() + "\n")
		})
	case "_fatalException":
		return (*Process).fatalException
	case "setUncaughtExceptionCaptureCallback":
		return action((*Process).setCaptureCallback)
	case "hasUncaughtExceptionCaptureCallback":
		return func(p *Process, _ goja.FunctionCall) goja.Value { return p.ToValue(p.status.capture != nil) }
	case "setSourceMapsEnabled":
		return action(func(p *Process, call goja.FunctionCall) {
			everywhere := p.Record("nodeModules", true, "generatedCode", true)
			p.Invoke(p.Builtin("internal/bootstrap/source_map_support"), "setSourceMapsSupport", call.Argument(0), everywhere)
		})
	}
	return func(p *Process, _ goja.FunctionCall) goja.Value {
		panic(p.Unsupported("process."+name+"()", "a sandbox has one user and runs one kind of program"))
	}
}

// Emit emits an event on process through its emit property, which programs patch.
// It reports whether anything listened.
func (p *Process) Emit(name string, args ...goja.Value) bool {
	if p.Trace.On() {
		p.note(trace.Event{Type: trace.ProcessEvent, Name: name, List: previews(args...), Number: p.listenerCount(name)})
	}
	return p.Invoke(p.Object, "emit", append([]goja.Value{p.String(name)}, args...)...).ToBoolean()
}

// EmitWarning is process.emitWarning. The name and the code may be empty.
func (p *Process) EmitWarning(message, name, code string) {
	args := []goja.Value{p.String(message), p.String(name)}
	if code != "" {
		args = append(args, p.String(code))
	}
	p.Invoke(p.Object, "emitWarning", args...)
}

// setupConfig describes the Node that this one behaves as.
func (p *Process) setupConfig() {
	p.Lazy(p.Object, []string{"config", "versions", "release", "features"}, realm.Plain, func(name string) goja.Value {
		return p.Invoke(p.Builtin("internal/bootstrap/config"), name, p.String(NodeVersion))
	})
}

// applyOptions does what the flags ask of a process that is otherwise ready.
func (p *Process) applyOptions() {
	for property, on := range map[string]bool{
		"noDeprecation":        p.Options.Off("deprecation"),
		"noProcessWarnings":    p.Options.Off("warnings"),
		"throwDeprecation":     p.Options.On("throw-deprecation"),
		"traceDeprecation":     p.Options.On("trace-deprecation"),
		"traceProcessWarnings": p.Options.On("trace-warnings"),
		"sourceMapsEnabled":    p.Options.On("enable-source-maps"),
	} {
		if on {
			p.Set(p.Object, property, true)
		}
	}
	if title, given := p.Options.Value("title"); given {
		p.Set(p.Object, "title", title)
	}
	if text, given := p.Options.Value("stack-trace-limit"); given {
		limit, _ := strconv.Atoi(text) // V8 reads anything else as 0
		p.Set(p.Intrinsic("Error"), "stackTraceLimit", limit)
	}
	if p.Options.On("expose-gc") {
		p.Method(p.GlobalObject(), "gc", 0, collectGarbage)
	}
}

func (p *Process) binding(call goja.FunctionCall) goja.Value {
	switch name := call.Argument(0).String(); name {
	case "natives":
		return p.natives.sources()
	case "constants":
		return p.Record("os", realm.Get(p.Builtin("os"), "constants"), "fs", realm.Get(p.Builtin("fs"), "constants"))
	case "buffer", "cares_wrap", "config", "contextify", "fs", "fs_event_wrap", "icu", "inspector", "js_stream", "os", "pipe_wrap",
		"process_wrap", "spawn_sync", "stream_wrap", "tcp_wrap", "tls_wrap", "tty_wrap", "udp_wrap", "util", "uv", "zlib":
		panic(p.Unsupported("process.binding('"+name+"')", "it is Node's own C++"))
	default:
		panic(p.NewError(realm.Error, "No such module: "+name))
	}
}

func (p *Process) dlopen(call goja.FunctionCall) goja.Value {
	panic(p.Coded(realm.Error, "ERR_DLOPEN_FAILED", "Cannot load %s: native addons are machine code, which nodeglass cannot run", call.Argument(1)))
}

func (p *Process) getBuiltinModule(call goja.FunctionCall) goja.Value {
	if id, ok := p.Builtins.PublicID(p.WantString(call.Argument(0), "id")); ok {
		return p.natives.require(id)
	}
	return realm.Undefined
}

func (p *Process) chdir(call goja.FunctionCall) {
	directory := p.WantString(call.Argument(0), "directory")
	if err := p.Files.Chdir(directory); err != nil {
		panic(p.FileError(err, "chdir", p.Files.Cwd(), directory))
	}
}

func (p *Process) umask(call goja.FunctionCall) goja.Value {
	old := p.Files.Umask()
	if mask := call.Argument(0); !goja.IsUndefined(mask) {
		p.Files.SetUmask(p.WantMode(mask, "mask") & 0o777)
	}
	return p.ToValue(old)
}

// setRef is process.ref or process.unref, by name.
func (p *Process) setRef(target goja.Value, name string) {
	fn := realm.GetSymbol(target, p.SymbolFor("nodejs."+name))
	if realm.IsNullish(fn) {
		fn = realm.Get(target, name)
	}
	if realm.TypeOf(fn) == "function" {
		p.Call(fn, target)
	}
}
