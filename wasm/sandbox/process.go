package sandbox

import (
	"fmt"
	"maps"
	"slices"

	"nodeglass/loader"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/vfs"
	"nodeglass/wasm/shell"
)

const abortCode = 134

// body is what a process runs: Node, or a program written in Go.
type body interface {
	Run() loader.Exit
	Signal(signal loader.Signal)
	Abort(code int, message string)
}

// process is an entry of the process table, and the system as that process sees it.
type process struct {
	sandbox    *Sandbox
	job        *Job
	parent     *process // nil for the first process of a job
	pid        int
	threadData any // nil unless this is a worker thread
	background bool
	args       []string
	files      *vfs.View
	streams    []proc.Stream
	body       body
	gate       <-chan struct{}

	done chan struct{}
	exit loader.Exit
}

func (p *process) PID() int                    { return p.pid }
func (p *process) Signal(signal loader.Signal) { p.body.Signal(signal) }

func (p *process) Wait() loader.Exit {
	<-p.done
	return p.exit
}

// Stream returns what a descriptor of the process referred to when it started.
func (p *process) Stream(fd int) proc.Stream {
	if fd < 0 || fd >= len(p.streams) {
		return nil
	}
	return p.streams[fd]
}

// Spawn implements proc.Spawner.
func (p *process) Spawn(command proc.Command) (proc.Child, error) {
	child, err := p.job.spawn(p, command)
	if err != nil {
		return nil, err
	}
	return child, nil
}

func (j *Job) spawn(parent *process, command proc.Command) (*process, error) {
	p, err := j.newProcess(parent, command)
	if err != nil {
		return nil, err
	}
	name, args, err := resolveProgram(p.files, command)
	if err != nil {
		return nil, err
	}
	p.args = args
	if name == nodeProgram {
		return p, p.start(func() body { return p.newNode(command.Env) })
	}
	main := shell.Program(name)
	if main == nil {
		return nil, vfs.ENOEXEC
	}
	return p, p.start(func() body { return p.newUtility(command.Env, main) })
}

func (j *Job) newProcess(parent *process, command proc.Command) (*process, error) {
	p := &process{
		sandbox: j.sandbox, job: j, parent: parent, background: command.Background,
		args: command.Args, streams: command.Streams, gate: command.Gate,
		files: j.sandbox.Files.NewView("/"), done: make(chan struct{}),
	}
	if parent != nil {
		p.background = p.background || parent.background
		p.files.SetUmask(parent.files.Umask())
	}
	return p, p.files.Chdir(command.Dir)
}

// start enters the process in the table and runs it. Its body is made once it has a number.
func (p *process) start(makeBody func() body) error {
	s := p.sandbox
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lifetime.Err() != nil || p.job.killed.Load() {
		return vfs.ECANCELED
	}
	// A job's own shell is let through, so that a person can still type `kill`.
	if limit := s.options.Limits.Processes; p.parent != nil && len(s.processes) > limit {
		return fmt.Errorf("%w: the sandbox is at its limit of %d processes", vfs.EAGAIN, limit)
	}
	s.lastPID++
	p.pid = s.lastPID
	p.body = makeBody()
	s.processes[p.pid] = p
	proc.Hold(p.streams...)
	go p.run()
	return nil
}

func (p *process) run() {
	if p.gate != nil {
		<-p.gate
	}
	p.exit = p.body.Run()
	if !p.isThread() {
		p.files.Release()
	}
	proc.Release(p.streams...)

	s := p.sandbox
	s.mu.Lock()
	delete(s.processes, p.pid)
	s.exited.Broadcast()
	s.mu.Unlock()
	if p.parent != nil && p.background == p.parent.background {
		if parent, ok := p.parent.body.(*utility); ok {
			parent.childEnded(p.exit)
		}
	}
	close(p.done)
}

// Yield lets others run, and ends the process if it has used the memory up.
func (p *process) Yield() {
	if p.sandbox.scheduler.yield() {
		p.body.Abort(abortCode, "FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory\n"+
			"nodeglass: stopped at the memory limit of "+sizeText(p.sandbox.options.Limits.Memory))
	}
}

// Kill signals the process with that number or, for a negative one, that process and its descendants.
func (p *process) Kill(pid int, signal loader.Signal) error {
	targets := p.sandbox.find(func(other *process) bool {
		switch {
		case other.isThread():
			return false
		case pid == 0:
			return other.job == p.job && other.background == p.background
		case pid < 0:
			return other.descendsFrom(-pid)
		}
		return other.pid == pid
	})
	switch {
	case len(targets) == 0:
		return vfs.ESRCH
	case signal == 0:
	case pid > 0:
		targets[0].Signal(signal)
	default:
		signalGroup(targets, signal)
	}
	return nil
}

func (p *process) descendsFrom(pid int) bool {
	return p != nil && (p.pid == pid || p.parent.descendsFrom(pid))
}

// find lists the live processes that match, oldest first.
func (s *Sandbox) find(matches func(*process) bool) []*process {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.findLocked(matches)
}

func (s *Sandbox) findLocked(matches func(*process) bool) []*process {
	found := slices.DeleteFunc(slices.Collect(maps.Values(s.processes)), func(p *process) bool { return !matches(p) })
	slices.SortFunc(found, func(a, b *process) int { return a.pid - b.pid })
	return found
}

// signalGroup signals each process once: none passes the signal on to its children.
func signalGroup(group []*process, signal loader.Signal) {
	for _, p := range group {
		if u, ok := p.body.(*utility); ok {
			u.receive(signal)
		} else if !p.isThread() || signal == loader.SIGKILL {
			p.Signal(signal)
		}
	}
}
