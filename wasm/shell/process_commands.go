package shell

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"nodeglass/loader"
	"nodeglass/natives/childprocess/proc"
)

func clearScreen(p *Process) int { return p.finish(p.print("\x1b[H\x1b[2J\x1b[3J")) }

func sleep(p *Process) int {
	if len(p.Args) != 2 {
		return p.complain("usage: sleep seconds")
	}
	delay, err := time.ParseDuration(p.Args[1] + "s")
	if err != nil {
		delay, err = time.ParseDuration(p.Args[1])
	}
	if err != nil || delay < 0 {
		return p.complain("invalid time interval '%s'", p.Args[1])
	}
	select {
	case <-time.After(delay):
	case <-p.Done():
	}
	return 0
}

func which(p *Process, _ options, names []string) (code int) {
	searchPath, _ := proc.Getenv(p.Env, "PATH")
	for _, name := range names {
		if file, err := LookPath(p.Files, name, searchPath); err != nil || p.print(file+"\n") != nil {
			code = 1
		}
	}
	return code
}

func env(p *Process) int {
	variables, args := slices.Clone(p.Env), p.Args[1:]
	// A shebang line passes all that follows the interpreter as one argument.
	if len(args) > 0 && strings.HasPrefix(args[0], "-S") {
		args = append(strings.Fields(args[0][2:]), args[1:]...)
	}
	if len(args) > 0 && args[0] == "-i" {
		variables, args = nil, args[1:]
	}
	for ; len(args) > 0 && strings.Contains(args[0], "="); args = args[1:] {
		name, _, _ := strings.Cut(args[0], "=")
		variables = slices.DeleteFunc(variables, func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
		variables = append(variables, args[0])
	}
	if len(args) == 0 {
		return p.finish(p.print(strings.Join(append(variables, ""), "\n")))
	}
	return p.run(args, variables, p.Files.Cwd())
}

// run runs another program on this one's streams.
func (p *Process) run(args, env []string, dir string) int {
	child, err := p.Spawn(proc.Command{File: args[0], Args: args, Env: env, Dir: dir, Streams: p.Streams[:]})
	if err != nil {
		p.Fail("'"+args[0]+"'", err)
		return 127
	}
	return child.Wait().Code
}

func ps(p *Process) int {
	var text strings.Builder
	text.WriteString("  PID COMMAND\n")
	for _, process := range p.Processes() {
		fmt.Fprintf(&text, "%5d %s\n", process.PID, strings.Join(process.Args, " "))
	}
	return p.finish(p.print(text.String()))
}

func kill(p *Process) int {
	signal, pids := loader.SIGTERM, p.Args[1:]
	if len(pids) > 1 && pids[0] == "-s" {
		pids = append([]string{"-" + pids[1]}, pids[2:]...)
	}
	if len(pids) > 1 && strings.HasPrefix(pids[0], "-") {
		name := strings.ToUpper(pids[0][1:])
		signal = loader.SignalNamed("SIG" + strings.TrimPrefix(name, "SIG"))
		if number, err := strconv.Atoi(name); err == nil {
			signal = loader.Signal(number)
		}
		if signal.String() == "" && name != "0" {
			return p.complain("%s: invalid signal specification", name)
		}
		pids = pids[1:]
	}
	return p.each(pids, func(text string) error {
		pid, err := strconv.Atoi(text)
		if err != nil {
			return errors.New("arguments must be process or job IDs")
		}
		return p.Kill(pid, signal)
	})
}
