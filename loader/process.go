// Package loader is one Node process: its bootstrap, the process object, NativeModule and Module.
//
// A Process belongs to the goroutine that calls Run. Other goroutines may call only Signal and
// Context, and reach the rest by posting to a handle of its Loop.
package loader

import (
	"container/list"
	"context"
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"runtime"
	"runtime/debug"
	"sync"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader/cli"
	"nodeglass/loader/engine"
	"nodeglass/loader/loop"
	"nodeglass/loader/realm"
	"nodeglass/loader/trace"
	"nodeglass/vfs"
	"nodeglass/vfs/pipe"
)

// What the process says of itself.
const (
	NodeVersion = "24.16.0"
	ExecPath    = "/usr/local/bin/node"
)

// Config is all that a process is handed, and so all that it can reach.
type Config struct {
	Args      []string // the command line, starting with the name that node was called by
	Env       []string // NAME=value
	PID, PPID int
	Files     *vfs.View

	// A stream that implements Terminal is a TTY.
	Stdin          pipe.Reader
	Stdout, Stderr io.Writer

	Builtins *Table
	// Host is for the built-ins that reach beyond the process; each asserts the interface it needs.
	Host any
	// Kill sends a signal to another process. Signal 0 only asks whether it exists.
	Kill func(pid int, signal Signal) error
	// Yield is called every so often, however busy the program is. It may block, to let the host
	// work, and may end the process with Signal or Abort.
	Yield func()
	// Entry is the id of a built-in module to run instead of what the command line says.
	Entry string

	Trace *trace.Recorder
	// Deterministic gives the process a virtual clock and seeded random numbers.
	Deterministic bool
}

// Exit is how a process ended.
type Exit struct {
	Code   int    // 128 plus the number of Signal, if there is one
	Signal Signal // 0 unless a signal killed the process
}

// Process is a Node process.
type Process struct {
	realm.Realm
	Config

	Loop    *loop.Loop
	Options *cli.Options
	// Object is the program's `process`.
	Object *goja.Object
	// Async describes the running callback.
	Async Async
	// asyncHook hears of the life of each callback, while the program has a hook enabled.
	asyncHook goja.Value
	// Random is the source of Math.random. It is unpredictable unless the process is deterministic.
	Random *rand.ChaCha8
	// TimeOrigin is when the process began, and ClockOffset how long after that this thread did. A browser's
	// two clocks are too coarse to work either out from the other.
	TimeOrigin  time.Time
	ClockOffset time.Duration
	// Milestones has the time of each stage that the process has reached, by perf_hooks' name for it.
	Milestones map[string]time.Duration

	ctx  context.Context
	stop context.CancelCauseFunc

	background *loop.Handle // for signals and the engine's own tasks, which keep nothing alive
	env        *environment
	natives    *nativeModules
	modules    *Modules
	queues     callbackQueues
	rejections rejections
	signals    signalState
	status     exitStatus
	streams    [3]*goja.Object // process.stdin, stdout and stderr, once they are used
	locals     map[reflect.Type]any
	cleanups   list.List // of func()
}

// New returns a process that is ready to Run.
func New(config Config) *Process {
	p := &Process{Config: config, Async: Async{Context: realm.Undefined, ID: 1}, locals: map[reflect.Type]any{}}
	p.ctx, p.stop = context.WithCancelCause(context.Background())
	clock, seed := loop.NewClock(), [32]byte{}
	if config.Deterministic {
		clock = loop.NewVirtualClock(time.Date(2025, time.January, 1, 0, 0, 0, 0, time.UTC))
	} else {
		_, _ = cryptorand.Read(seed[:]) // documented never to fail
	}
	p.Random, p.TimeOrigin = rand.NewChaCha8(seed), clock.Origin()
	p.Loop = loop.New(p.ctx, loopHost{p}, clock)
	p.background = p.Loop.NewHandle("Signal")
	p.background.SetRef(false)
	return p
}

// Run runs the process to its end.
func (p *Process) Run() (exit Exit) {
	defer func() {
		exit = p.ended(recover())
		for p.cleanups.Len() > 0 {
			p.cleanups.Remove(p.cleanups.Front()).(func())()
		}
	}()
	p.parseCommandLine()
	p.Milestones = map[string]time.Duration{"nodeStart": 0, "v8Start": p.Loop.Clock.Elapsed()}
	p.startEngine()
	p.Milestones["environment"] = p.Loop.Clock.Elapsed()
	p.bootstrap()
	p.Milestones["bootstrapComplete"] = p.Loop.Clock.Elapsed()
	p.Callback(p.runMain)
	p.Milestones["loopStart"] = p.Loop.Clock.Elapsed()
	p.Async.ID = 0
	for again := true; again; again = p.Loop.Alive() {
		p.Loop.Run()
		p.checkStopped()
		p.Callback(func() { p.Emit("beforeExit", p.ToValue(p.status.codeOr(0))) })
	}
	p.Milestones["loopExit"] = p.Loop.Clock.Elapsed()
	p.exitNaturally()
	return exit
}

func (p *Process) startEngine() {
	p.Runtime = engine.New()
	p.SetTimeSource(p.Loop.Clock.Now)
	p.SetRandSource(rand.New(p.Random).Float64)
	p.SetPromiseRejectionTracker(p.trackRejection)
	p.SetAsyncContextTracker(&promiseContexts{p: p})
	engine.TakeJobs(p.Runtime, func(job func()) { p.queueMicrotask("Promise", job) })
	engine.SetPoll(p.Runtime, p.poll)
	engine.HideUnreleased(p.Runtime)
	engine.SetTaskPoster(p.Runtime, p.background.Post)
	p.natives = newNativeModules(p)
	p.Builtin = func(id string) *goja.Object { return p.natives.require(id).ToObject(p.Runtime) }
}

// poll lets the host work, and unwinds the program if it has been stopped.
func (p *Process) poll() {
	if p.Yield != nil {
		p.Yield()
	}
	p.checkStopped()
}

// ending is the panic that unwinds a process. No JavaScript can catch it.
type ending struct {
	Exit
	message string
}

func (e *ending) Error() string { return fmt.Sprint("exit ", e.Code) }

// Exit ends the process at once, without emitting any event. It does not return.
func (p *Process) Exit(code int) {
	p.stop(&ending{Exit: Exit{Code: code & 0xff}})
	p.checkStopped()
}

// Abort ends the process as soon as it can, with a last message on standard error.
// Any goroutine may call it.
func (p *Process) Abort(code int, message string) { p.stop(&ending{Exit{Code: code}, message}) }

func (p *Process) checkStopped() {
	if p.ctx.Err() != nil {
		panic(context.Cause(p.ctx))
	}
}

// ended turns the panic that unwound the process into its exit. A fault in our own code ends
// this process only.
func (p *Process) ended(cause any) Exit {
	if _, expected := cause.(*ending); !expected {
		p.Abort(70, fmt.Sprint("nodeglass: internal error: ", cause, goTraceback()))
	}
	end, _ := errors.AsType[*ending](context.Cause(p.ctx))
	if end.message != "" {
		_, _ = io.WriteString(p.Stderr, end.message+"\n") // there is nowhere left to report a failure
	}
	p.note(trace.Event{Type: trace.Exit, Number: end.Code, Name: end.Signal.String()})
	return end.Exit
}

// goTraceback is empty in WebAssembly, where the build drops the names and lines of functions.
func goTraceback() string {
	if runtime.GOARCH == "wasm" {
		return ""
	}
	return "\n" + string(debug.Stack())
}

// Context ends when the process does, or is told to. Whatever blocks must give up then.
func (p *Process) Context() context.Context { return p.ctx }

// OnExit registers a function that frees something once the process has ended, however it ends.
// It returns a function that frees it now instead. Either way, cleanup runs once.
func (p *Process) OnExit(cleanup func()) (now func()) {
	entry := p.cleanups.PushBack(cleanup)
	return sync.OnceFunc(func() { p.cleanups.Remove(entry).(func())() })
}

// Local returns the process's one value of type T, which create makes on first use.
func Local[T any](p *Process, create func(*Process) *T) *T {
	key := reflect.TypeFor[T]()
	if p.locals[key] == nil {
		p.locals[key] = create(p)
	}
	return p.locals[key].(*T)
}
