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
