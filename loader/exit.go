package loader

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// exitStatus is what the program has said about its end.
type exitStatus struct {
	code    goja.Value // process.exitCode; nil while it is unset
	exiting bool       // 'exit' has been emitted
	capture goja.Value // takes uncaught exceptions in place of the event; may be nil
}

func (s *exitStatus) codeOr(fallback int) int {
	if s.code == nil {
		return fallback
	}
	return int(s.code.ToInteger())
}

func (p *Process) setupExitCode() {
	p.Accessor(p.Object, "_exiting", realm.ReadOnly,
		func(goja.Value) goja.Value { return p.ToValue(p.status.exiting) },
		func(_, v goja.Value) { p.status.exiting = v.ToBoolean() })
	p.Accessor(p.Object, "exitCode", realm.Enumerable, func(goja.Value) goja.Value {
		if p.status.code == nil {
			return realm.Undefined
		}
		return p.status.code
	}, func(_, code goja.Value) { p.setExitCode(code) })
}

func (p *Process) setExitCode(code goja.Value) {
	if realm.IsNullish(code) {
		p.status.code = nil
		return
	}
	if goja.IsString(code) && code.String() != "" && !math.IsNaN(code.ToFloat()) {
		code = code.ToNumber()
	}
	p.status.code = p.ToValue(int32(p.WantInteger(code, "code", -realm.MaxSafeInteger, realm.MaxSafeInteger)))
}

func (p *Process) emitExit() {
	if !p.status.exiting {
		p.status.exiting = true
		p.Emit("exit", p.ToValue(p.status.codeOr(0)))
	}
}

// exit is process.exit.
func (p *Process) exit(call goja.FunctionCall) {
	if code := call.Argument(0); !goja.IsUndefined(code) {
		p.setExitCode(code)
	}
	p.emitExit()
	p.Invoke(p.Object, "reallyExit", p.ToValue(p.status.codeOr(0)))
}

// exitNaturally ends a process that has nothing left to do.
func (p *Process) exitNaturally() {
	p.Modules().reportUnsettledEntry()
	p.guard(p.emitExit)
	p.runJobs(&p.queues.microtasks)
	p.Exit(p.status.codeOr(0))
}

// guard runs code, and treats what it throws as an uncaught exception.
func (p *Process) guard(code func()) {
	if thrown := p.Try(code); thrown != nil {
		site, _ := engine.ThrowSite(thrown)
		p.uncaught(thrown.Value(), site, false)
	}
}

// UncaughtRejection treats the reason of a rejected promise as an uncaught exception.
func (p *Process) UncaughtRejection(reason goja.Value) {
	site, _ := engine.ErrorSite(reason)
	p.uncaught(reason, site, true)
}

// uncaught returns only if the program handles the error.
func (p *Process) uncaught(err goja.Value, site engine.Location, fromPromise bool) {
	if !engine.IsFunction(p.Object.Get("_fatalException")) {
		p.reportUncaught(err, site)
		p.Exit(6)
	}
	handled := false
	thrown := p.Try(func() { handled = p.Invoke(p.Object, "_fatalException", err, p.ToValue(fromPromise)).ToBoolean() })
	if thrown != nil {
		site, _ = engine.ThrowSite(thrown)
		p.reportUncaught(thrown.Value(), site)
		p.Exit(7)
	}
	if !handled {
		p.reportUncaught(err, site)
		p.Exit(p.status.codeOr(1))
	}
}

// fatalException is process._fatalException, which reports whether the program handled the error.
func (p *Process) fatalException(call goja.FunctionCall) goja.Value {
	err, origin := call.Argument(0), p.String("uncaughtException")
	if call.Argument(1).ToBoolean() {
		origin = p.String("unhandledRejection")
	}
	p.Emit("uncaughtExceptionMonitor", err, origin)
	if p.status.capture != nil {
		p.Call(p.status.capture, realm.Undefined, err)
	} else if !p.Emit("uncaughtException", err, origin) {
		if !p.status.exiting {
			p.status.code = p.ToValue(1)
			_ = p.Try(p.emitExit) // the first error is the one to report
		}
		return p.ToValue(false)
	}
	return p.ToValue(true)
}

func (p *Process) setCaptureCallback(call goja.FunctionCall) {
	switch fn := call.Argument(0); {
	case goja.IsNull(fn):
		p.status.capture = nil
	case !engine.IsFunction(fn):
		panic(p.InvalidArgType("fn", fn, "Function", "null"))
	case p.status.capture != nil:
		panic(p.Coded(realm.Error, "ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET",
			"`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active"))
	default:
		p.status.capture = fn
	}
}

// reportUncaught prints the source line, the caret and the error.
func (p *Process) reportUncaught(err goja.Value, site engine.Location) {
	var text string
	colors := p.Terminal(2) != nil && p.Getenv("NO_COLOR") == ""
	thrown := p.Try(func() {
		// An 'error' event that nobody listened for adds where it was emitted.
		if extend := realm.GetSymbol(err, p.SymbolFor("nodeglass.fatalStack")); engine.IsFunction(extend) {
			p.Set(err.(*goja.Object), "stack", p.Call(extend, err))
		}
		site = p.originalLocation(site)
		text = p.Inspect(err, "colors", colors, "customInspect", false, "depth", 5)
	})
	if thrown != nil {
		text = preview(err)
	}
	arrow := Arrow(site)
	switch {
	case !realm.IsObject(err):
		text = "\n" + arrow + err.String() + "\n(Use `node --trace-uncaught ...` to show where the exception was thrown)"
	case engine.KindOf(err) != engine.KindError:
		text = "\n" + arrow + text
	case arrow != "" && !strings.HasPrefix(text, arrow): // vm puts it in the stack
		text = arrow + "\n" + text
	}
	if !p.Options.Off("extra-info-on-fatal-exception") {
		text += "\n\nNode.js v" + NodeVersion
	}
	p.report(text + "\n")
}

// Arrow returns the three lines that point at a place in a source, or "" for no place.
func Arrow(at engine.Location) string {
	if at.File == "" {
		return ""
	}
	var indent strings.Builder
	for _, unit := range utf16.Encode([]rune(at.SourceLine)) {
		if indent.Len() == at.Start {
			break
		}
		if unit != '\t' {
			unit = ' '
		}
		indent.WriteByte(byte(unit))
	}
	return fmt.Sprintf("%s:%d\n%s\n%s%s\n", at.File, at.Line, at.SourceLine, indent.String(), strings.Repeat("^", at.Length))
}
