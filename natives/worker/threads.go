package worker

import (
	"bytes"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/cli"
	"nodeglass/loader/realm"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/natives/clone"
	"nodeglass/natives/fs"
	"nodeglass/natives/net"
	"nodeglass/natives/net/loopback"
	"nodeglass/natives/worker/mailbox"
)

// Host is what this package needs of loader.Config.Host.
type Host interface {
	// StartThread runs the built-in module entry in a new thread of this process. Of command, it
	// uses Args, Env and Streams.
	StartThread(command proc.Command, entry string, data any) (proc.Child, error)
	// ThreadData returns what this thread was started with, or nil in the main thread.
	ThreadData() any
}

// self is what a thread knows of itself.
type self struct {
	id     int
	family *family
	setup  *clone.Message // from its parent
	// toParent takes the thread's output, its reports and its loader.Exit.
	toParent *mailbox.Box
	inbox    *mailbox.Box // for questions; the main thread has none until it starts another

	timeOrigin        time.Time
	sharedEnv         *loader.Variables // nil if it has its own
	tracksDescriptors bool
}

func selfOf(p *loader.Process) *self {
	return loader.Local(p, func(p *loader.Process) *self {
		if host, ok := p.Host.(Host); ok && host.ThreadData() != nil {
			return host.ThreadData().(*self)
		}
		return &self{family: &family{listeners: map[string][]*mailbox.Box{}}}
	})
}

// output is a write by a thread. As in Node it goes through the parent, which keeps the two in order.
type output struct {
	fd   int
	data []byte
}

type outputStream struct {
	fd       int
	toParent *mailbox.Box
}

func (s outputStream) Write(data []byte) (int, error) {
	s.toParent.Put(output{s.fd, bytes.Clone(data)})
	return len(data), nil
}

var threadMethods = realm.Methods[*loader.Process]{
	"start": startThread,
	"ask":   ask,
	// settleIn() takes up what a new thread has in common with its process.
	"settleIn": func(p *loader.Process, _ goja.FunctionCall) goja.Value {
		thread := selfOf(p)
		thread.listen(p)
		p.TimeOrigin, p.ClockOffset = thread.timeOrigin, p.Loop.Clock.Origin().Sub(thread.timeOrigin)
		if thread.sharedEnv != nil {
			p.UseVariables(thread.sharedEnv)
		}
		if thread.tracksDescriptors {
			fs.CloseDescriptorsOnExit(p)
		}
		return realm.Undefined
	},
	// checkOptions(nodeOptions) throws if a thread could not start with that NODE_OPTIONS.
	"checkOptions": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		options, _ := cli.Parse(nil)
		if err := options.AddEnvironment(call.Argument(0).String()); err != nil {
			panic(p.Coded(realm.Error, "ERR_WORKER_INVALID_EXEC_ARGV", "Initiated Worker with invalid NODE_OPTIONS env variable: %v", err))
		}
		return realm.Undefined
	},
	// setup() returns what the parent passed to start, or undefined in the main thread.
	"setup": func(p *loader.Process, _ goja.FunctionCall) goja.Value {
		if selfOf(p).setup == nil {
			return realm.Undefined
		}
		value, _ := selfOf(p).setup.Deserialize(p)
		return value
	},
	// report(value) sends a value to the parent's onReport.
	"report": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		selfOf(p).toParent.Put(clone.Serialize(p, call.Argument(0), nil))
		return realm.Undefined
	},
	"evaluate": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		p.Modules().Evaluate("[worker eval]", call.Argument(0).String())
		return realm.Undefined
	},
}

// startThread takes { execArgv, envPairs, sharesEnv, tracksDescriptors, hasStdin, setup, transferList, onOutput, onReport,
// onExit }, and returns { threadId, stdin, stop, setRef }.
func startThread(p *loader.Process, call goja.FunctionCall) goja.Value {
	options := call.Argument(0)
	host, ok := p.Host.(Host)
	if !ok {
		panic(p.Unsupported("Worker", "this process runs outside a sandbox"))
	}
	flags := realm.StringItems(realm.Get(options, "execArgv"))
	if _, err := cli.Parse(flags); err != nil {
		panic(p.Coded(realm.Error, "ERR_WORKER_INVALID_EXEC_ARGV", "Initiated Worker with invalid execArgv flags: %v", err))
	}
	parent := selfOf(p)
	if parent.inbox == nil {
		parent.enrol()
		parent.listen(p)
	}
	thread := &self{family: parent.family, toParent: new(mailbox.Box), timeOrigin: p.TimeOrigin}
	thread.tracksDescriptors = realm.Get(options, "tracksDescriptors").ToBoolean()
	if realm.Get(options, "sharesEnv").ToBoolean() {
		thread.sharedEnv = p.Variables()
	}
	thread.setup = clone.Serialize(p, realm.Get(options, "setup"), realm.Items(realm.Get(options, "transferList")))
	thread.id = int(thread.family.lastThreadID.Add(1))
	result := p.Record("threadId", thread.id, "stdin", realm.Null)
	command := proc.Command{
		Args: append([]string{p.Args[0]}, flags...), Env: realm.StringItems(realm.Get(options, "envPairs")),
		Streams: []proc.Stream{nil, proc.Immediate{Writer: outputStream{1, thread.toParent}}, proc.Immediate{Writer: outputStream{2, thread.toParent}}},
	}
	if realm.Get(options, "hasStdin").ToBoolean() {
		ours, theirs := loopback.Pair()
		command.Streams[0] = theirs
		p.Set(result, "stdin", net.NewSocket(p, ours))
	}
	thread.enrol()
	child, err := host.StartThread(command, "internal/worker/main", thread)
	if err != nil {
		thread.leave()
		panic(p.Coded(realm.Error, "ERR_WORKER_INIT_FAILED", "Worker initialization failure: %v", err))
	}
	go func() {
		exit := child.Wait()
		thread.leave()
		thread.toParent.Put(exit)
		thread.toParent.Close()
	}()
	stop := p.OnExit(func() { child.Signal(loader.SIGKILL) })
	receiver := mailbox.NewReceiver(p.Loop.NewHandle("MessagePort"), thread.toParent, func(news any) { hear(p, options, news) }, stop)
	receiver.SetStarted(true)

	p.Method(result, "stop", 0, func(goja.FunctionCall) goja.Value {
		child.Signal(loader.SIGKILL)
		return realm.Undefined
	})
	p.Method(result, "setRef", 1, func(call goja.FunctionCall) goja.Value {
		receiver.SetRef(call.Argument(0).ToBoolean())
		return realm.Undefined
	})
	return result
}

func hear(p *loader.Process, listeners goja.Value, news any) {
	switch news := news.(type) {
	case output:
		p.Invoke(listeners, "onOutput", p.ToValue(news.fd), p.Buffer(news.data))
	case *clone.Message:
		value, _ := news.Deserialize(p)
		p.Invoke(listeners, "onReport", value)
	case loader.Exit:
		if news.Signal != 0 {
			news.Code = 1
		}
		p.Invoke(listeners, "onExit", p.ToValue(news.Code))
	}
}
