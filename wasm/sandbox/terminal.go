package sandbox

import (
	"sync"

	"nodeglass/loader"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/wasm/shell"
)

var terminalEnv = []string{"TERM=xterm-256color", "COLORTERM=truecolor"}

// TerminalOptions describe a new terminal. Resize gives it its size.
type TerminalOptions struct {
	Env []string
	Dir string
}

// Terminal is a shell session on a TTY.
type Terminal struct {
	sandbox  *Sandbox
	env      []string
	keyboard *keyboard
	output   *output
	streams  []proc.Stream

	mu            sync.Mutex
	columns, rows int
	dir           string
	session       *shell.Session // nil until the first line, and after `exit`
	job           *Job           // the last one
}

// The three streams of a terminal are each a loader.Terminal.
type (
	ttyInput struct {
		*input
		tty
	}
	ttyOutput struct {
		outputStream
		tty
	}
	tty struct{ terminal *Terminal }
)

func (t tty) SetRaw(raw bool) { t.terminal.keyboard.setRaw(raw) }

func (t tty) Size() (columns, rows int) {
	t.terminal.mu.Lock()
	defer t.terminal.mu.Unlock()
	return t.terminal.columns, t.terminal.rows
}

// NewTerminal returns a terminal whose output, and echo, go to sink.
func (s *Sandbox) NewTerminal(options TerminalOptions, sink Sink) *Terminal {
	t := &Terminal{sandbox: s, dir: options.Dir}
	t.env = s.environment(terminalEnv, options.Env)
	t.output = &output{sink: sink, limit: s.options.Limits.Output, onOverflow: t.killProcesses}
	t.keyboard = &keyboard{echo: func(text []byte) { sink(ended, 1, text) }, signal: t.signalJob}
	device := tty{t}
	t.streams = []proc.Stream{
		ttyInput{&t.keyboard.input, device},
		ttyOutput{outputStream{t.output, 1}, device},
		ttyOutput{outputStream{t.output, 2}, device},
	}
	return t
}

// Start runs a line, once the one before it has ended. What it puts in the background outlives the job.
func (t *Terminal) Start(line Line) *Job {
	j := t.sandbox.newJob(line, &t.keyboard.input)
	j.terminal = t
	t.mu.Lock()
	previous := t.job
	t.job = j
	t.mu.Unlock()
	t.keyboard.reset()
	t.output.written.Store(0)
	j.startShell(t.streams, t.env, func(p *shell.Process) int {
		if previous != nil {
			previous.Wait()
			previous = nil // or each job would keep all those before it
		}
		return t.runLine(p, line)
	}, func() { t.keyboard.setRaw(false) })
	return j
}

func (t *Terminal) runLine(p *shell.Process, line Line) int {
	t.mu.Lock()
	if t.session == nil {
		_ = p.Files.Chdir(t.dir) // a folder that is gone leaves the shell at the root
		t.session = shell.NewSession(p)
	}
	session := t.session
	t.mu.Unlock()

	code, exited := session.RunLine(p, line.Command, line.Env)

	t.mu.Lock()
	defer t.mu.Unlock()
	t.dir = session.Dir()
	if exited {
		session.Close()
		t.session = nil
	}
	return code
}

// Dir returns the working directory after the last line.
func (t *Terminal) Dir() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.dir
}

// Complete returns the word that line ends with, and what may replace it.
func (t *Terminal) Complete(line string) (word string, candidates []string) {
	return shell.Complete(t.sandbox.Files.NewView(t.Dir()), t.env, line)
}

// Resize changes the size, and tells the running programs.
func (t *Terminal) Resize(columns, rows int) {
	t.mu.Lock()
	changed := columns != t.columns || rows != t.rows
	t.columns, t.rows = columns, rows
	t.mu.Unlock()
	if changed {
		t.signalJob(loader.SIGWINCH)
	}
}

func (t *Terminal) signalJob(signal loader.Signal) {
	t.mu.Lock()
	job := t.job
	t.mu.Unlock()
	if job != nil {
		job.Signal(signal)
	}
}

func (t *Terminal) killProcesses() {
	t.signalJob(loader.SIGKILL)
	for _, p := range t.sandbox.find(func(p *process) bool { return p.job.terminal == t }) {
		p.job.Signal(loader.SIGKILL)
	}
}

// Close kills all that was started here.
func (t *Terminal) Close() {
	t.killProcesses()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.session != nil {
		t.session.Close()
	}
}
