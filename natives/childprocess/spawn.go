package childprocess

import (
	"errors"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/natives/net"
	"nodeglass/natives/net/loopback"
	"nodeglass/natives/worker/mailbox"
	"nodeglass/vfs"
)

// headStart is the longest that a child waits for its parent to get back to the event loop. A real
// process is slow to start, and programs count on running the code after a spawn before the child does.
const headStart = 250 * time.Millisecond

// launch is a child that has been started, or has failed to start.
type launch struct {
	child proc.Child
	err   error
	// pipes holds the parent's end for each descriptor that is a pipe.
	pipes   []*loopback.Conn
	channel *mailbox.End
	// streams are the child's.
	streams []proc.Stream
}

// childPipe is the child's end of a pipe. It closes when the last process that inherited it has ended.
type childPipe struct {
	*loopback.Conn
	*proc.Holders
}

// start takes { file, args, envPairs, cwd, detached, uid, gid } and the descriptors, each of which is
// "pipe", "ignore", "ipc" or one of the parent's by number.
func start(p *loader.Process, options, stdio goja.Value, gate <-chan struct{}) (l launch) {
	command := proc.Command{
		File:       realm.Get(options, "file").String(),
		Args:       realm.StringItems(realm.Get(options, "args")),
		Env:        realm.StringItems(realm.Get(options, "envPairs")),
		Dir:        p.Files.Cwd(),
		Background: realm.Get(options, "detached").ToBoolean(),
		Gate:       gate,
	}
	if len(command.Args) == 0 {
		command.Args = []string{command.File}
	}
	if cwd := realm.Get(options, "cwd"); cwd.ToBoolean() {
		if command.Dir += "/" + cwd.String(); path.IsAbs(cwd.String()) {
			command.Dir = cwd.String()
		}
	}
	for _, wanted := range realm.Items(stdio) {
		command.Streams = append(command.Streams, l.open(p, wanted))
	}
	l.streams = command.Streams
	defer proc.Release(command.Streams...)
	for name, own := range map[string]int64{"uid": vfs.UID, "gid": vfs.GID} {
		if id := realm.Get(options, name); !realm.IsNullish(id) && id.ToInteger() != own {
			l.err = vfs.EPERM
		}
	}
	if l.err == nil {
		l.child, l.err = hostOf(p).Spawn(command)
	}
	return l
}

// open returns the child's next stream, held.
func (l *launch) open(p *loader.Process, wanted goja.Value) proc.Stream {
	l.pipes = append(l.pipes, nil)
	switch wanted.String() {
	case "ignore":
		return nil
	case "pipe":
		ours, theirs := loopback.Pair()
		l.pipes[len(l.pipes)-1] = ours
		return childPipe{theirs, &proc.Holders{OnLastRelease: func() { theirs.Close() }}}
	case "ipc":
		ours, theirs := mailbox.Pair()
		l.channel = &ours
		return &childChannel{theirs, proc.Holders{OnLastRelease: theirs.Close}}
	}
	stream, err := inherit(p, int(wanted.ToInteger()))
	l.err = errors.Join(l.err, err)
	return stream
}

func inherit(p *loader.Process, fd int) (proc.Stream, error) {
	if fd > 2 {
		file, err := p.Files.File(fd)
		if err != nil {
			return nil, err
		}
		var isStdio bool
		if fd, isStdio = file.Stdio(); !isStdio {
			file, err = file.Dup()
			if err != nil {
				return nil, err
			}
			return proc.NewFile(file), nil
		}
	}
	stream := hostOf(p).Stream(fd)
	proc.Hold(stream)
	return stream, nil
}

// spawnError words a failure as Node does, and adds the sandbox's explanation if it has one.
func spawnError(p *loader.Process, err error, syscall string) *goja.Object {
	_, explanation, _ := strings.Cut(err.Error(), ": ")
	if explanation != "" {
		explanation = "(" + explanation + ")"
	}
	return p.SystemError(err, syscall, explanation)
}

// spawn takes (options, stdio, onExit(code, signal, closedPipes)), and returns { pipes, channel } with either { error } or
// { pid, kill, setRef }.
func spawn(p *loader.Process, call goja.FunctionCall) goja.Value {
	gate := make(chan struct{})
	openGate := sync.OnceFunc(func() { close(gate) })
	defer time.AfterFunc(headStart, openGate)
	l, onExit := start(p, call.Argument(0), call.Argument(1), gate), call.Argument(2)
	sockets := make([]goja.Value, len(l.pipes))
	for fd, conn := range l.pipes {
		if sockets[fd] = realm.Null; conn != nil {
			sockets[fd] = net.NewSocket(p, conn)
		}
	}
	result := p.Record("pipes", p.Array(sockets...))
	if l.channel != nil {
		p.Set(result, "channel", newChannel(p, *l.channel))
	}
	if l.err != nil {
		syscall := "spawn"
		if isReportedLater(l.err) {
			syscall += " " + realm.Get(call.Argument(0), "file").String()
		}
		return p.Assign(result, "error", spawnError(p, l.err, syscall), "reportedLater", isReportedLater(l.err))
	}

	handle := p.Loop.NewHandle("ProcessWrap")
	handle.Post(openGate)
	go func() {
		exit := l.child.Wait()
		handle.Post(func() {
			handle.Close()
			code, signal := statusOf(p, exit)
			p.Call(onExit, realm.Undefined, code, signal, p.Array(l.closedPipes(p)...))
		})
	}()
	p.Method(result, "kill", 1, func(call goja.FunctionCall) goja.Value {
		l.child.Signal(loader.Signal(call.Argument(0).ToInteger()))
		return realm.Undefined
	})
	p.Method(result, "setRef", 1, func(call goja.FunctionCall) goja.Value {
		handle.SetRef(call.Argument(0).ToBoolean())
		return realm.Undefined
	})
	return p.Assign(result, "pid", l.child.PID())
}

// closedPipes lists the descriptors whose pipe no process holds any more.
func (l *launch) closedPipes(p *loader.Process) (descriptors []goja.Value) {
	for fd, stream := range l.streams {
		if l.pipes[fd] != nil && stream.(childPipe).Released() {
			descriptors = append(descriptors, p.ToValue(fd))
		}
	}
	return descriptors
}

// isReportedLater says whether Node reports a failure as an 'error' event instead of throwing it.
func isReportedLater(err error) bool {
	return errors.Is(err, vfs.ENOENT) || errors.Is(err, vfs.EACCES) || errors.Is(err, vfs.EAGAIN)
}

func statusOf(p *loader.Process, exit loader.Exit) (code, signal goja.Value) {
	if exit.Signal != 0 {
		return realm.Null, p.String(exit.Signal.String())
	}
	return p.ToValue(exit.Code), realm.Null
}

// signalOf takes a signal's name or number.
func signalOf(p *loader.Process, v goja.Value) loader.Signal {
	signal := loader.Signal(0)
	if goja.IsString(v) {
		signal = loader.SignalNamed(strings.ToUpper(v.String()))
	} else if goja.IsNumber(v) && v.ToFloat() == float64(v.ToInteger()) {
		signal = loader.Signal(v.ToInteger())
	}
	if signal.String() == "" {
		panic(p.Coded(realm.TypeError, "ERR_UNKNOWN_SIGNAL", "Unknown signal: %s", v))
	}
	return signal
}
