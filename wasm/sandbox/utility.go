package sandbox

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"nodeglass/loader"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/vfs"
	"nodeglass/wasm/npm"
	"nodeglass/wasm/shell"
)

// harmlessSignals end no utility. A sandbox has no job control.
var harmlessSignals = []string{"SIGCHLD", "SIGCONT", "SIGSTOP", "SIGTSTP", "SIGURG", "SIGWINCH"}

// utility is the body of a process that is written in Go, such as the shell.
//
// While it waits for children it stands in for them, as a shell that has replaced itself would:
// they get its signals, and it dies of one only if they do.
type utility struct {
	*process
	env  []string
	main shell.Main

	ctx      context.Context
	stop     context.CancelCauseFunc
	received atomic.Int32 // the last signal that was left to its children
}

// stopped is why a utility's context ended.
type stopped struct {
	loader.Exit
	message string
}

func (s *stopped) Error() string { return fmt.Sprint("exit ", s.Code) }

func (p *process) newUtility(env []string, main shell.Main) *utility {
	u := &utility{process: p, env: env, main: main}
	u.ctx, u.stop = context.WithCancelCause(context.Background())
	return u
}

func (u *utility) Run() (exit loader.Exit) {
	defer func() {
		if fault := recover(); fault != nil {
			u.Crash(fault)
		}
		u.stop(nil)
		if cause, ok := errors.AsType[*stopped](context.Cause(u.ctx)); ok {
			exit = cause.Exit
			if cause.message != "" {
				fmt.Fprintln(proc.WriterOf(u.Stream(2)), cause.message)
			}
		}
	}()
	streams := [3]proc.Stream{u.Stream(0), u.Stream(1), u.Stream(2)}
	process := &shell.Process{Context: u.ctx, Args: u.args, Env: u.env, Files: u.files, Streams: streams, System: u}
	return loader.Exit{Code: u.main(process)}
}

func (u *utility) Abort(code int, message string) {
	u.stop(&stopped{loader.Exit{Code: code}, message})
	u.Signal(loader.SIGKILL)
}

// Crash implements shell.System.
func (u *utility) Crash(cause any) { u.Abort(70, fmt.Sprint("nodeglass: internal error: ", cause)) }

func (u *utility) Signal(signal loader.Signal) {
	for _, child := range u.receive(signal) {
		child.Signal(signal)
	}
}

// receive takes a signal, and returns the children whose answer to it is awaited.
func (u *utility) receive(signal loader.Signal) []*process {
	children := u.sandbox.find(func(p *process) bool { return p.parent == u.process && p.background == u.background })
	if slices.Contains(harmlessSignals, signal.String()) {
		return children
	}
	u.received.Store(int32(signal))
	if len(children) == 0 || signal == loader.SIGKILL {
		u.die(signal)
	}
	return children
}

func (u *utility) childEnded(exit loader.Exit) {
	if exit.Signal != 0 && exit.Signal == loader.Signal(u.received.Load()) {
		u.die(exit.Signal)
	}
}

func (u *utility) die(signal loader.Signal) {
	u.stop(&stopped{Exit: loader.Exit{Code: 128 + int(signal), Signal: signal}})
}

// Yield implements shell.System.
func (u *utility) Yield() error {
	if u.sandbox.scheduler.yield() {
		u.Abort(abortCode, "nodeglass: stopped at the memory limit of "+sizeText(u.sandbox.options.Limits.Memory))
		return vfs.ENOMEM
	}
	if u.job.killed.Load() {
		return vfs.ECANCELED
	}
	return nil
}

// Registry implements shell.System. No program can reach the registry, nor any script that one may have written.
func (u *utility) Registry() *npm.Registry {
	if u.parent == nil || u.parent.parent != nil || !u.job.isCommandLine {
		return nil
	}
	return u.sandbox.options.Registry
}

// Processes implements shell.System.
func (u *utility) Processes() (list []shell.ProcessInfo) {
	for _, p := range u.sandbox.find(func(p *process) bool { return !p.isThread() }) {
		list = append(list, shell.ProcessInfo{PID: p.pid, Args: p.args})
	}
	return list
}
