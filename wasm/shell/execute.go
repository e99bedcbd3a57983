package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"strings"
	"sync"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"

	"nodeglass/loader"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/vfs"
	"nodeglass/vfs/pipe"
)

// execute starts a program for the interpreter, and waits for it.
func execute(ctx context.Context, args []string) (err error) {
	defer contain(ctx, &err)
	if args[0] == ownTest {
		return runTest(ctx, args[1:])
	}
	l, hc := lineOf(ctx), interp.HandlerCtx(ctx)
	pumps := pumps{ctx: ctx}
	defer pumps.finish()
	streams := []proc.Stream{inputOf(ctx), pumps.streamFor(hc.Stdout), pumps.streamFor(hc.Stderr)}
	child, err := l.Spawn(proc.Command{
		File: args[0], Args: args, Env: append(exported(hc.Env), l.extraEnv...), Dir: hc.Dir,
		Streams: streams, Background: inBackground(ctx),
	})
	if err != nil {
		return spawnFailure(hc.Stderr, args[0], err)
	}
	defer context.AfterFunc(ctx, func() {
		// The interpreter's `kill` gives the signal as the cause, in a number type that it does not export.
		if cause := reflect.ValueOf(context.Cause(ctx)); cause.CanUint() {
			child.Signal(loader.Signal(cause.Uint()))
		}
	})()
	if code := child.Wait().Code; code != 0 {
		return interp.ExitStatus(code)
	}
	return nil
}

func spawnFailure(stderr io.Writer, name string, err error) error {
	switch {
	case errors.Is(err, vfs.ECANCELED):
		return err
	case errors.Is(err, vfs.ENOENT) && !strings.Contains(name, "/"):
		fmt.Fprintf(stderr, "sh: %s: command not found\n", name)
	default:
		fmt.Fprintf(stderr, "sh: %s: %s\n", name, describe(err))
	}
	if errors.Is(err, vfs.ENOENT) {
		return interp.ExitStatus(127)
	}
	return interp.ExitStatus(126)
}

func exported(variables expand.Environ) (env []string) {
	var names []string
	for name := range variables.Each {
		names = append(names, name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		if variable := variables.Get(name); variable.Exported && variable.IsSet() && variable.Kind == expand.String {
			env = append(env, name+"="+variable.String())
		}
	}
	return env
}

// inputOf returns standard input as the command at hand has it.
func inputOf(ctx context.Context) proc.Stream {
	if redirected := interp.HandlerCtx(ctx).Stdin; redirected != nil {
		return proc.NewBlocking(redirected)
	}
	if inBackground(ctx) {
		return nil
	}
	return lineOf(ctx).Streams[0]
}

// pumps stand between a program and the interpreter's own pipes and buffers, whose writes cannot be abandoned.
type pumps struct {
	ctx     context.Context
	pipes   map[io.Writer]*pipe.Pipe
	copying sync.WaitGroup
}

func (ps *pumps) streamFor(target io.Writer) proc.Stream {
	switch target := target.(type) {
	case shellOutput:
		return target.stream
	case boundStream:
		return target.stream
	case *proc.File:
		return target
	}
	if ps.pipes[target] == nil {
		if ps.pipes == nil {
			ps.pipes = map[io.Writer]*pipe.Pipe{}
		}
		between := new(pipe.Pipe)
		ps.pipes[target] = between
		ps.copying.Go(func() {
			defer between.CloseRead()
			defer contain(ps.ctx, new(error))
			_, _ = io.Copy(target, between) // the program hears of a failure as EPIPE
		})
	}
	return ps.pipes[target]
}

func (ps *pumps) finish() {
	for _, between := range ps.pipes {
		between.Close()
	}
	ps.copying.Wait()
}
