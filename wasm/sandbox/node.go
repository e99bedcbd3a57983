package sandbox

import (
	"context"
	"errors"

	"nodeglass/loader"
	"nodeglass/natives"
	"nodeglass/natives/childprocess/proc"
)

// newNode is called with the sandbox's lock held.
func (p *process) newNode(env []string) *loader.Process {
	config := p.nodeConfig(env)
	config.Trace, p.job.trace = p.job.trace, nil
	return loader.New(config)
}

func (p *process) nodeConfig(env []string) loader.Config {
	parentPID := 1
	if p.parent != nil {
		parentPID = p.parent.pid
	}
	return loader.Config{
		Args: p.args, Env: env, PID: p.pid, PPID: parentPID, Files: p.files,
		Stdin: proc.ReaderOf(p.Stream(0)), Stdout: proc.WriterOf(p.Stream(1)), Stderr: proc.WriterOf(p.Stream(2)),
		Builtins: natives.Table, Host: p, Kill: p.Kill, Yield: p.Yield,
		Deterministic: p.sandbox.options.Deterministic,
	}
}

// StripTypes is for the loader.
func (p *process) StripTypes(ctx context.Context, request string) (string, error) {
	if p.sandbox.options.StripTypes == nil {
		return "", errors.New("this sandbox has no type stripper")
	}
	return p.sandbox.options.StripTypes(ctx, request)
}

// StartThread implements worker.Host. A thread shares the working directory and the descriptors of its process.
func (p *process) StartThread(command proc.Command, entry string, data any) (proc.Child, error) {
	thread := &process{
		sandbox: p.sandbox, job: p.job, parent: p, background: p.background, threadData: data,
		args: command.Args, files: p.files, streams: command.Streams, done: make(chan struct{}),
	}
	return thread, thread.start(func() body {
		config := thread.nodeConfig(command.Env)
		main := p.body.(*loader.Process)
		config.Entry, config.PID, config.PPID = entry, main.PID, main.PPID
		return loader.New(config)
	})
}

// ThreadData implements worker.Host.
func (p *process) ThreadData() any { return p.threadData }

func (p *process) isThread() bool { return p.threadData != nil }
