package shell

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"nodeglass/natives/childprocess/proc"
)

// Session is a shell's state: its variables, functions, working directory and background jobs.
type Session struct {
	runner *interp.Runner
	hangUp context.CancelFunc
}

// line is the context of one piece of source. Every handler finds its process through it.
type line struct {
	*Process
	extraEnv []string
}

type lineKey struct{}

func (l *line) Value(key any) any {
	if key == (lineKey{}) {
		return l
	}
	return l.Process.Value(key)
}

// Deadline never comes. The interpreter detaches a background job with context.WithoutCancel, which
// drops it, and that is the only sign by which a handler can know such a job.
func (l *line) Deadline() (time.Time, bool) { return time.Unix(1<<40, 0), true }

func inBackground(ctx context.Context) bool {
	_, hasDeadline := ctx.Deadline()
	return !hasDeadline
}

func lineOf(ctx context.Context) *line { return ctx.Value(lineKey{}).(*line) }

// NewSession returns a shell with the environment, working directory and streams of p.
func NewSession(p *Process, params ...string) *Session {
	lifetime, hangUp := context.WithCancel(context.Background())
	// Standard input stays nil, which handlers take for the process's own: the interpreter would read ahead.
	runner, err := interp.New(
		interp.Env(environment{expand.ListEnviron(p.Env...)}),
		interp.StdIO(nil, shellOutput{lifetime, p.Streams[1]}, shellOutput{lifetime, p.Streams[2]}),
		interp.Interactive(p.terminal() != nil),
		interp.BackgroundContext(lifetime),
		interp.CallHandler(rewriteCall),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return execute }),
		interp.OpenHandler(openFile), interp.ReadDirHandler2(readDir),
		interp.StatHandler(statFile), interp.AccessHandler(accessFile),
		interp.ProcSubstHandler(refuseSubstitution),
		func(r *interp.Runner) error {
			r.Dir, r.Params = p.Files.Cwd(), params // interp.Dir would look at the host's disk
			return nil
		},
	)
	if err != nil {
		panic(err)
	}
	return &Session{runner, hangUp}
}

// Dir returns the working directory.
func (s *Session) Dir() string { return s.runner.Dir }

// Close ends the background jobs.
func (s *Session) Close() { s.hangUp() }

// RunScript runs source as all that the shell will run.
func (s *Session) RunScript(p *Process, source string) int {
	defer context.AfterFunc(p, s.hangUp)()
	file, err := parse(source, p.Args[0])
	if err != nil {
		return exitCode(p, err)
	}
	return exitCode(p, s.runner.Run(&line{Process: p}, file))
}

// RunLine runs a line typed at a prompt, adding extraEnv to the environment of the programs that it starts.
func (s *Session) RunLine(p *Process, source string, extraEnv []string) (code int, exited bool) {
	file, err := parse(source, "")
	if err != nil {
		return exitCode(p, err), false
	}
	for _, statement := range file.Stmts {
		err := s.runner.Run(&line{p, extraEnv}, statement)
		code = exitCode(p, err)
		if s.runner.Exited() {
			// An interrupt or a fault stops the line, but only `exit` ends the session.
			_, isStatus := errors.AsType[interp.ExitStatus](err)
			return code, p.Err() == nil && (err == nil || isStatus)
		}
	}
	return code, false
}

func parse(source, name string) (*syntax.File, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(strings.TrimPrefix(source, "\uFEFF")), name)
	if err != nil {
		return nil, err
	}
	// Left to refuseSubstitution, the command would still run, only without that argument.
	for node := range syntax.Preorder(file) {
		if _, found := node.(*syntax.ProcSubst); found {
			return nil, errNoSubstitution
		}
	}
	rewriteConditions(file)
	return file, nil
}

func exitCode(p *Process, err error) int {
	if err == nil {
		return 0
	}
	if status, ok := errors.AsType[interp.ExitStatus](err); ok {
		return int(status)
	}
	fmt.Fprintln(p.stderr(), "sh:", strings.TrimPrefix(err.Error(), p.Args[0]+":"))
	return 2
}

// shellOutput is the shell's own standard output or error, which the programs that it starts inherit.
type shellOutput struct {
	lifetime context.Context
	stream   proc.Stream
}

func (o shellOutput) Write(data []byte) (int, error) {
	return proc.WriterOf(o.stream).WriteContext(o.lifetime, data)
}

// environment answers for the home folders of other users, which the interpreter would ask the host about.
type environment struct{ expand.Environ }

func (e environment) Get(name string) expand.Variable {
	if user, ok := strings.CutPrefix(name, "HOME "); ok {
		return expand.Variable{Set: true, Kind: expand.String, Str: "~" + user}
	}
	if variable := e.Environ.Get(name); variable.IsSet() || name != "HOME" {
		return variable
	}
	return expand.Variable{Set: true, Kind: expand.String, Str: "/"}
}

var errNoSubstitution = errors.New("process substitution is not supported in the sandbox")

func refuseSubstitution(context.Context, syntax.ProcOperator) (*interp.ProcSubstFile, error) {
	return nil, errNoSubstitution
}

// sh is the shell as a program.
func sh(p *Process) int {
	args, prelude, isCommand := p.Args[1:], "", false
	for ; len(args) > 0 && strings.HasPrefix(args[0], "-") && args[0] != "-"; args = args[1:] {
		if strings.Trim(args[0][1:], "-celux") != "" {
			return 1 + p.complain("unsupported option '%s'", args[0])
		}
		isCommand = isCommand || strings.Contains(args[0], "c")
		if letters := strings.NewReplacer("-", "", "c", "", "l", "").Replace(args[0]); letters != "" {
			prelude += "set -" + letters + "; "
		}
	}
	if isCommand {
		if len(args) == 0 {
			return 1 + p.complain("-c requires an argument")
		}
		return runShell(p, prelude+args[0], args[1:])
	}
	if len(args) == 0 {
		args = []string{"-"}
	}
	var source []byte
	err := p.withInput(args[0], func(input io.Reader) (err error) {
		source, err = io.ReadAll(input)
		return err
	})
	if err != nil {
		p.Fail(args[0], err)
		return 127
	}
	return runShell(p, prelude+string(source), args)
}

// runShell runs source with args, if there are any, as $0, $1 and so on.
func runShell(p *Process, source string, args []string) int {
	if len(args) > 0 {
		p.Args = args
	} else {
		p.Args = p.Args[:1]
	}
	// The session is not closed: as in any shell, its background jobs outlive it.
	return NewSession(p, p.Args[1:]...).RunScript(p, source)
}

// builtinProgram makes one of the shell's built-ins a program, for those who start it without a shell.
func builtinProgram(name string) Main {
	return func(p *Process) int { return runShell(p, name+` "$@"`, p.Args) }
}
