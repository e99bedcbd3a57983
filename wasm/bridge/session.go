package bridge

import (
	"cmp"
	"sync"
	"sync/atomic"

	"nodeglass/loader"
	"nodeglass/loader/trace"
	"nodeglass/vfs"
	"nodeglass/wasm/npm"
	"nodeglass/wasm/sandbox"
)

// session is one sandbox's stay in this worker. Only the bridge's goroutine handles its messages.
type session struct {
	box       *sandbox.Sandbox
	files     *vfs.View
	terminals map[int]*sandbox.Terminal

	outbox      *outbox
	inbound     *inbound
	outbound    *outbound
	journal     *journal
	outputPacer pacer
	filePacer   pacer
	inFileCall  atomic.Bool

	mu      sync.Mutex
	jobs    map[int]*sandbox.Job
	windows map[int]*window // by job or terminal
}

func openSession(open *incoming, options sandbox.Options, post func([]byte)) *session {
	s := &session{
		outbox: newOutbox(open.ID, post), terminals: map[int]*sandbox.Terminal{},
		jobs: map[int]*sandbox.Job{}, windows: map[int]*window{},
	}
	settings := open.Settings
	options.Limits, options.Env, options.Deterministic = settings.Limits, settings.Env.list(), settings.Deterministic
	s.outbound = &outbound{outbox: s.outbox, waiting: map[int]chan *incoming{}}
	options.Origins, options.Outside = settings.Network, s.outbound.forProgram
	if settings.Registry != "" {
		options.Registry = npm.NewRegistry(settings.Registry, s.outbound.forNpm)
	}
	var err error
	s.box, err = sandbox.New(options)
	s.files = s.box.Files.NewPrivilegedView(sandbox.AppDir)
	if err := cmp.Or(err, restore(s.files, entriesOf(open))); err != nil {
		panic(err) // going on with fewer files would pass their loss on to the page
	}
	s.inbound = &inbound{box: s.box, outbox: s.outbox, exchanges: map[int]*exchange{}}
	s.box.Network.PortsChanged = func() {
		s.outbox.add(outgoing{Type: "ports", Ports: s.box.Network.Ports()})
		s.outputPacer.request()
	}
	s.journal = newJournal(s.files, open.ID)
	s.outputPacer.send = s.outbox.flush
	s.filePacer.send = func() {
		s.journal.report("command", s.outbox)
		s.outbox.flush()
	}
	s.box.Files.Watch(func(change vfs.Change) {
		s.journal.record(change)
		if !s.inFileCall.Load() {
			s.filePacer.request()
		}
	})
	return s
}

func (s *session) close() { s.box.Close() }

// handle must not block, for only a later message could free it.
func (s *session) handle(message *incoming) {
	defer s.outbox.acknowledge()
	s.mu.Lock()
	job, window := s.jobs[message.ID], s.windows[message.ID]
	s.mu.Unlock()
	switch kind := message.Type; {
	case kind == "call":
		s.call(message)
	case kind == "reply":
		s.outbound.answered(message)
	case kind == "run":
		s.run(message)
	case kind == "resize":
		s.terminal(message.Terminal)
	case kind == "closeTerminal":
		s.closeTerminal(message.ID)
	case kind == "consumed" && window != nil:
		window.consumed(message.Bytes)
	case job == nil: // it has just ended
	case kind == "input":
		job.Write(message.payload)
	case kind == "end":
		job.EndInput()
	case kind == "signal":
		job.Signal(loader.SignalNamed(message.Signal))
	}
}

func (s *session) call(call *incoming) {
	switch call.Op {
	case "":
		s.outbox.add(outgoing{Type: "reply", ID: call.ID, Error: call.Error})
	case "fetch", "read", "cancel":
		s.inbound.call(call)
	case "complete":
		word, candidates := s.terminal(call.Terminal).Complete(call.Command)
		s.outbox.add(outgoing{Type: "reply", ID: call.ID, Value: map[string]any{"word": word, "candidates": candidates}})
	default:
		s.callFiles(call)
	}
}

func (s *session) callFiles(call *incoming) {
	s.journal.report("command", s.outbox)
	s.inFileCall.Store(true)
	defer s.inFileCall.Store(false)
	reply, err := callFiles(s.box.Files.NewPrivilegedView(sandbox.AppDir), call)
	s.journal.report("api", s.outbox)
	if err != nil {
		reply = outgoing{Error: failureOf(err, call.Op+" '"+call.Path+"'")}
	}
	reply.Type, reply.ID = "reply", call.ID
	s.outbox.add(reply)
}

func (s *session) run(message *incoming) {
	id := message.ID
	line := sandbox.Line{Command: message.Command, Env: message.Env.list()}
	if message.Trace {
		line.Trace = func(event trace.Event) {
			s.outbox.addTrace(id, event)
			s.outputPacer.request()
		}
	}
	var job *sandbox.Job
	var terminal *sandbox.Terminal
	if message.Terminal != nil {
		terminal = s.terminal(message.Terminal)
		job = terminal.Start(line)
	} else {
		job = s.box.Start(line, s.openWindow(id).write)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.jobs[id] = job
	go s.reportExit(id, job, terminal)
}

func (s *session) reportExit(id int, job *sandbox.Job, terminal *sandbox.Terminal) {
	exit := outgoing{Type: "exit", ID: id, Code: job.Wait()}
	if terminal != nil {
		exit.Cwd = terminal.Dir()
	}
	s.forget(id)
	s.journal.report("command", s.outbox)
	s.outbox.add(exit)
	s.outbox.flush()
}

func (s *session) openWindow(id int) *window {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.windows[id] = &window{session: s, id: id, opened: make(chan struct{}, 1)}
	return s.windows[id]
}

func (s *session) forget(id int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.jobs, id)
	delete(s.windows, id)
}

// terminal returns the terminal that state describes, opened or resized as need be.
func (s *session) terminal(state *terminalState) *sandbox.Terminal {
	if s.terminals[state.ID] == nil {
		options := sandbox.TerminalOptions{Env: state.Env.list(), Dir: state.Cwd}
		s.terminals[state.ID] = s.box.NewTerminal(options, s.openWindow(state.ID).write)
	}
	s.terminals[state.ID].Resize(state.Columns, state.Rows)
	return s.terminals[state.ID]
}

func (s *session) closeTerminal(id int) {
	if terminal := s.terminals[id]; terminal != nil {
		terminal.Close()
		delete(s.terminals, id)
		s.forget(id)
	}
}
