package sandbox

import (
	"bytes"
	"fmt"
	"slices"
	"sync/atomic"

	"nodeglass/loader"
	"nodeglass/loader/trace"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/wasm/shell"
)

// Line is a line of shell to run.
type Line struct {
	Command string
	Env     []string
	// Trace, if set, is given the events of the first Node process.
	Trace func(trace.Event)
}

// Job is a command, with all the processes that it starts.
type Job struct {
	sandbox       *Sandbox
	terminal      *Terminal // nil for a job on pipes
	stdin         *input
	isCommandLine bool            // the embedder wrote it
	trace         *trace.Recorder // until a process takes it
	killed        atomic.Bool

	done chan struct{}
	code int
}

func (s *Sandbox) newJob(line Line, stdin *input) *Job {
	j := &Job{sandbox: s, stdin: stdin, isCommandLine: true, done: make(chan struct{})}
	if line.Trace != nil {
		j.trace = trace.NewRecorder(s.options.Limits.TraceEvents, line.Trace)
	}
	return j
}

// Start runs a line in a shell of its own, in /app and on pipes. When the job ends, so do all its processes.
func (s *Sandbox) Start(line Line, sink Sink) *Job {
	j := s.newJob(line, new(input))
	out := &output{sink: sink, limit: s.options.Limits.Output, onOverflow: func() { j.Signal(loader.SIGKILL) }}
	streams := []proc.Stream{j.stdin, outputStream{out, 1}, outputStream{out, 2}}
	j.startShell(streams, s.environment(line.Env), func(p *shell.Process) int {
		if err := p.Files.Chdir(AppDir); err != nil {
			return p.Fail(AppDir, err)
		}
		session := shell.NewSession(p)
		defer session.Close()
		return session.RunScript(p, line.Command)
	}, func() { j.outlast(streams[1:]) })
	return j
}

// startShell starts the job's first process. The job is done once that has ended and finish has returned.
func (j *Job) startShell(streams []proc.Stream, env []string, main shell.Main, finish func()) {
	p, err := j.newProcess(nil, proc.Command{Args: []string{"sh"}, Dir: "/", Streams: streams})
	if err == nil {
		err = p.start(func() body { return p.newUtility(env, main) })
	}
	go func() {
		if err != nil {
			fmt.Fprintln(proc.WriterOf(streams[2]), "sh:", err)
			j.code = 126
		} else {
			j.code = p.Wait().Code
		}
		finish()
		close(j.done)
	}()
}

// Exec runs one program to its end, without a shell. Each signal that arrives is passed on to it.
func (s *Sandbox) Exec(command proc.Command, signals <-chan loader.Signal) (loader.Exit, error) {
	j := &Job{sandbox: s}
	p, err := j.spawn(nil, command)
	if err != nil {
		return loader.Exit{}, err
	}
	for {
		select {
		case signal := <-signals:
			p.Signal(signal)
		case <-p.done:
			j.outlast(command.Streams[1:])
			return p.exit, nil
		}
	}
}

// outlast waits, as the reader of a pipe would, for the processes that can still write to outputs. It kills the rest.
func (j *Job) outlast(outputs []proc.Stream) {
	s := j.sandbox
	isOutput := func(stream proc.Stream) bool { return slices.Contains(outputs, stream) }
	s.awaitEnd(func(p *process) bool { return p.job == j && slices.ContainsFunc(p.streams, isOutput) })
	j.Signal(loader.SIGKILL)
	s.awaitEnd(func(p *process) bool { return p.job == j })
}

func (s *Sandbox) awaitEnd(matches func(*process) bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for len(s.findLocked(matches)) > 0 {
		s.exited.Wait()
	}
}

// Write sends input, or keystrokes to a job in a terminal. It never waits.
func (j *Job) Write(data []byte) {
	if j.terminal != nil {
		j.terminal.keyboard.press(data)
	} else if len(data) > 0 {
		j.stdin.push(bytes.Clone(data))
	}
}

// EndInput ends standard input.
func (j *Job) EndInput() { j.stdin.close() }

// Signal signals the job's processes in the foreground. SIGKILL reaches those in the background too.
func (j *Job) Signal(signal loader.Signal) {
	if signal == loader.SIGKILL {
		j.killed.Store(true)
	}
	signalGroup(j.sandbox.find(func(p *process) bool { return p.job == j && (!p.background || signal == loader.SIGKILL) }), signal)
}

// Wait returns the job's exit code once it has ended.
func (j *Job) Wait() int {
	<-j.done
	return j.code
}
