package loader

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

// Signal is a signal, by its number on Linux.
type Signal int

// The signals that the sandbox itself sends.
const (
	SIGHUP   Signal = 1
	SIGINT   Signal = 2
	SIGABRT  Signal = 6
	SIGKILL  Signal = 9
	SIGPIPE  Signal = 13
	SIGTERM  Signal = 15
	sigstop  Signal = 19
	SIGWINCH Signal = 28
)

var signalNames = strings.Fields(`SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGBUS SIGFPE SIGKILL SIGUSR1 SIGSEGV
	SIGUSR2 SIGPIPE SIGALRM SIGTERM SIGSTKFLT SIGCHLD SIGCONT SIGSTOP SIGTSTP SIGTTIN SIGTTOU SIGURG SIGXCPU SIGXFSZ
	SIGVTALRM SIGPROF SIGWINCH SIGIO SIGPWR SIGSYS`)

// harmlessSignals do not end a Node process that has no listener for them. A sandbox has no job control.
const harmlessSignals = "SIGUSR1 SIGPIPE SIGCHLD SIGCONT SIGSTOP SIGTSTP SIGTTIN SIGTTOU SIGURG SIGXFSZ SIGWINCH"

// String returns the signal's name, or "" if there is no such signal.
func (s Signal) String() string {
	if s < 1 || int(s) > len(signalNames) {
		return ""
	}
	return signalNames[s-1]
}

// SignalNamed returns the signal of a name such as "SIGTERM", or 0.
func SignalNamed(name string) Signal {
	switch name {
	case "SIGIOT":
		name = "SIGABRT"
	case "SIGPOLL":
		name = "SIGIO"
	}
	return Signal(slices.Index(signalNames, name) + 1)
}

type signalState struct {
	caught atomic.Uint32 // a bit for each signal that has a listener
	trap   atomic.Pointer[signalTrap]
}

type signalTrap struct {
	signal  Signal
	arrived atomic.Bool
}

// TrapSignal has a signal only be noted until release is called, so that running code can be
// stopped by it without ending the process. Traps may nest.
func (p *Process) TrapSignal(signal Signal) (arrived func() bool, release func()) {
	trap := &signalTrap{signal: signal}
	outer := p.signals.trap.Swap(trap)
	return trap.arrived.Load, func() { p.signals.trap.Store(outer) }
}

// Signal delivers a signal. Any goroutine may call it.
func (p *Process) Signal(signal Signal) {
	switch name, trap := signal.String(), p.signals.trap.Load(); {
	case name == "":
	case trap != nil && trap.signal == signal:
		trap.arrived.Store(true)
	case p.signals.caught.Load()&(1<<signal) != 0:
		p.background.Post(func() { p.Emit(name, p.String(name), p.ToValue(int(signal))) })
	case !strings.Contains(harmlessSignals, name):
		p.die(signal)
	}
}

func (p *Process) die(signal Signal) { p.stop(&ending{Exit: Exit{128 + int(signal), signal}}) }

// catchSignal says whether an event has listeners. It may be any event.
func (p *Process) catchSignal(event goja.Value, caught bool) {
	if !goja.IsString(event) {
		return
	}
	switch signal := SignalNamed(event.String()); {
	case !caught:
		p.signals.caught.And(^uint32(1 << signal))
	case signal == SIGKILL || signal == sigstop:
		panic(p.SystemError(vfs.EINVAL, "uv_signal_start", ""))
	default:
		p.signals.caught.Or(1 << signal)
	}
}

// kill is process.kill.
func (p *Process) kill(call goja.FunctionCall) goja.Value {
	pid, signal := call.Argument(0), call.Argument(1)
	if !pid.Equals(p.ToValue(int32(pid.ToInteger()))) {
		panic(p.InvalidArgType("pid", pid, "number"))
	}
	if !signal.StrictEquals(p.ToValue(int32(signal.ToInteger()))) {
		if !signal.ToBoolean() {
			signal = p.String(SIGTERM.String())
		}
		number := SignalNamed(signal.String())
		if number == 0 {
			panic(p.Coded(realm.TypeError, "ERR_UNKNOWN_SIGNAL", "Unknown signal: %s", signal))
		}
		signal = p.ToValue(int(number))
	}
	if failure := p.Invoke(p.Object, "_kill", pid, signal).ToInteger(); failure != 0 {
		panic(p.SystemError(vfs.Errno(-failure), "kill", ""))
	}
	return p.ToValue(true)
}

// sendSignal is process._kill, which returns 0 or a negative errno.
func (p *Process) sendSignal(call goja.FunctionCall) goja.Value {
	pid, signal := int(call.Argument(0).ToInteger()), Signal(call.Argument(1).ToInteger())
	var failure vfs.Errno
	switch {
	case signal != 0 && signal.String() == "":
		failure = vfs.EINVAL
	case pid == p.PID || pid == 0:
		p.Signal(signal)
	case p.Kill == nil || p.Kill(pid, signal) != nil:
		failure = vfs.ESRCH
	}
	p.checkStopped()
	return p.ToValue(-int(failure))
}
