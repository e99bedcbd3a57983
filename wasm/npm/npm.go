// Package npm is the terminal's npm and npx: installing from a registry, lock files, and package scripts.
package npm

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"
	"unicode"

	"nodeglass/vfs"
)

// version is that of the npm whose behaviour and lock file this package follows.
const version = "11.13.0"

// Command is one run of npm or npx.
type Command struct {
	Args           []string // starting with "npm" or "npx"
	Env            []string // NAME=value
	View           *vfs.View
	Stdout, Stderr io.Writer
	// Terminal says that Stderr can show a line of progress.
	Terminal bool
	// Registry is nil if the caller may not reach it. What needs no download works all the same.
	Registry *Registry
	// Shell runs a script with the command's standard streams, and returns its exit code.
	Shell func(ctx context.Context, script, dir string, env []string) int
}

// session is a Command under way.
type session struct {
	Command
	arguments
	ctx context.Context
	// dir is the project: the nearest folder with a package.json or node_modules, or else the working directory.
	dir      string
	progress progress
}

// Run runs a command and returns its exit code.
func Run(ctx context.Context, command Command) int {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := &session{Command: command, arguments: parseArguments(command.Args), ctx: ctx}
	s.dir = s.findProject()
	err := s.dispatch()
	s.progress.end()
	if fault, ok := errors.AsType[goPanic](err); ok {
		panic(fault.cause)
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	if err == nil {
		return 0
	}
	if ctx.Err() == nil {
		s.log("error", "code "+codeOf(err)+"\n"+err.Error())
	}
	return 1
}

func (s *session) dispatch() error {
	if s.flags["global"] {
		return unsupported("There are no global packages here. Leave out -g, and run the package's command with npx.")
	}
	if unknown := s.unknownFlags(); unknown != nil {
		return fail("EUSAGE", "Unsupported option: %s\nArguments for a script go after \"--\".", strings.Join(unknown, " "))
	}
	if s.flags["version"] {
		s.print("%s\n", version)
		return nil
	}
	if s.flags["help"] {
		s.command = "help"
	}
	switch s.command {
	case "install", "i", "add", "in":
		return s.install()
	case "ci", "clean-install":
		return s.cleanInstall()
	case "uninstall", "remove", "rm", "un", "r":
		return s.uninstall()
	case "update", "up", "upgrade":
		return s.update()
	case "ls", "list":
		return s.list()
	case "run", "run-script":
		return s.run(s.operands)
	case "test", "t":
		return s.run(append([]string{"test"}, s.operands...))
	case "start", "stop":
		return s.run(append([]string{s.command}, s.operands...))
	case "exec", "x":
		return s.exec()
	case "init", "create":
		return s.initialize()
	case "pkg":
		return s.pkg()
	case "help", "":
		s.print("%s", usage)
		return nil
	}
	return fail("EUSAGE", "Unknown command: %q\n\n%s", s.command, usage)
}

const usage = `Usage:

npm install           install all the dependencies in your project
npm install <foo>     add the <foo> dependency (-D, -O, -E, --save-peer, --no-save)
npm ci                install exactly what package-lock.json lists
npm uninstall <foo>   remove the <foo> dependency
npm update [<foo>]    move to the newest versions that package.json allows
npm ls                list the installed dependencies
npm run [<foo>]       run the script named <foo>, or list the scripts
npm test, npm start   run the script of that name
npm init -y           create a package.json
npm pkg set <k>=<v>   set a field of package.json (also get and delete)
npx <foo>             run a command of an installed package
`

func (s *session) findProject() string {
	for _, dir := range ancestors(s.View.Cwd()) {
		if s.exists(path.Join(dir, packageFile)) || s.exists(path.Join(dir, modulesDir)) {
			return dir
		}
	}
	return s.View.Cwd()
}

// ancestors lists dir and the folders above it.
func ancestors(dir string) []string {
	dirs := []string{dir}
	for dir != "/" {
		dir = path.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

func (s *session) exists(name string) bool {
	_, err := s.View.Lstat(name)
	return err == nil
}

// path returns the absolute form of a name in the project.
func (s *session) path(names ...string) string { return path.Join(s.dir, path.Join(names...)) }

func (s *session) print(format string, args ...any) {
	s.progress.end()
	if !s.flags["silent"] {
		fmt.Fprint(s.Stdout, printable(fmt.Sprintf(format, args...)))
	}
}

func (s *session) warn(format string, args ...any) {
	if !s.flags["silent"] {
		s.log("warn", fmt.Sprintf(format, args...))
	}
}

func (s *session) log(level, message string) {
	s.progress.end()
	for line := range strings.Lines(printable(message)) {
		fmt.Fprintln(s.Stderr, strings.TrimSpace("npm "+level+" "+line))
	}
}

// printable keeps text that came from a package from controlling the terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) && c != '\n' && c != '\t' {
			return unicode.ReplacementChar
		}
		return c
	}, text)
}
