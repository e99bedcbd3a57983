package shell

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"nodeglass/vfs"
)

type program struct {
	main  Main
	usage string // empty for one that `help` leaves out
}

var programs map[string]program

func init() {
	programs = map[string]program{
		"cat":      {withOptions("", cat), "[file...]"},
		"chmod":    {chmod, "755|+x|go-w file..."},
		"clear":    {clearScreen, " "},
		"cp":       {withOptions("rRf recursive=r force=f", cp), "[-r] source... target"},
		"curl":     {withOptions(curlOptions, curl), "[-fiILs] [-X method] [-H header] [-d data | --json data] [-o file] url"},
		"env":      {env, "[-i] [NAME=value...] [command...]"},
		"grep":     {withOptions("EFcilnoqrve:", grep), "[-EFcilnoqrv] pattern [file...]"},
		"head":     {withOptions("n:c: lines=n bytes=c", head), "[-n lines | -c bytes] [file...]"},
		"help":     {help, ""},
		"kill":     {kill, "[-SIGNAL] pid|%job..."},
		"ln":       {withOptions("sf symbolic=s force=f", ln), "[-sf] target name"},
		"ls":       {withOptions("1AFRadhl all=a", ls), "[-1AFRadl] [file...]"},
		"mkdir":    {withOptions("p parents=p", mkdir), "[-p] folder..."},
		"mv":       {withOptions("f force=f", mv), "source... target"},
		"npm":      {runNpm("npm"), "install | ci | uninstall | run | test | init -y | pkg"},
		"npx":      {runNpm("npx"), "installed-command [argument...]"},
		"ps":       {ps, " "},
		"realpath": {withOptions("", realpath), "file..."},
		"rm":       {withOptions("rRf recursive=r force=f", rm), "[-rf] file..."},
		"rmdir":    {withOptions("", rmdir), "folder..."},
		"seq":      {seq, "[first [step]] last"},
		"sleep":    {sleep, "seconds"},
		"sort":     {withOptions("nru", sortLines), "[-nru] [file...]"},
		"tail":     {withOptions("n: lines=n", tail), "[-n lines] [file...]"},
		"tee":      {withOptions("a append=a", tee), "[-a] [file...]"},
		"touch":    {withOptions("", touch), "file..."},
		"wc":       {withOptions("clw", wc), "[-clw] [file...]"},
		"which":    {withOptions("", which), "command..."},
		"sh":       {sh, "[-c command | script] [argument...]"},
		"bash":     {sh, ""},
	}
	for _, name := range []string{"echo", "false", "printf", "pwd", "test", "true"} {
		programs[name] = program{main: builtinProgram(name)}
	}
}

// Program returns the program of that name, or nil.
func Program(name string) Main { return programs[name].main }

// ProgramNames lists the programs, sorted.
func ProgramNames() []string { return slices.Sorted(maps.Keys(programs)) }

func help(p *Process) int {
	var text strings.Builder
	text.WriteString("node [option...] [script] [argument...]    Node.js; on its own, the REPL\n\n")
	for _, name := range ProgramNames() {
		if usage := programs[name].usage; usage != "" {
			fmt.Fprintln(&text, strings.TrimSpace(name+" "+usage))
		}
	}
	text.WriteString("\nThe shell speaks Bash: pipes, redirection, &&, variables, globs, loops and jobs (&, jobs, wait).\n" +
		"It has cd, echo, export, printf, pwd, read, source, test and the other usual built-ins.\n" +
		"Ctrl+C interrupts a command, and Ctrl+D ends its input.\n")
	return p.finish(p.print(text.String()))
}

// LookPath finds the executable file that a command names, as execvp does.
func LookPath(files *vfs.View, name, searchPath string) (string, error) {
	if strings.Contains(name, "/") {
		return name, checkExecutable(files, name)
	}
	var failure error = vfs.ENOENT
	for dir := range strings.SplitSeq(searchPath, ":") {
		if dir == "" {
			dir = "."
		}
		file := strings.TrimSuffix(dir, "/") + "/" + name
		switch err := checkExecutable(files, file); {
		case name == "":
		case err == nil:
			return file, nil
		case errors.Is(err, vfs.EACCES):
			failure = err
		}
	}
	return "", failure
}

func checkExecutable(files *vfs.View, file string) error {
	stat, err := files.Stat(file)
	if err != nil {
		return err
	}
	if !stat.IsFile() {
		return vfs.EACCES
	}
	return files.Access(file, vfs.X_OK)
}
