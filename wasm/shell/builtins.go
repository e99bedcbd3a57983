package shell

// Steering around those built-ins of the interpreter that would look at the host instead of the sandbox, or be wrong.

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

// rewriteCall comes before every simple command.
func rewriteCall(ctx context.Context, args []string) (_ []string, err error) {
	defer contain(ctx, &err)
	if err := lineOf(ctx).Yield(); err != nil {
		return nil, err
	}
	runtime.Gosched() // empties the browser's stack, which a recursive function would overflow
	start := 0
	for start+1 < len(args) && isPrefix(args[start], start) && (!strings.HasPrefix(args[start+1], "-") || args[start+1] == "--") {
		start++
	}
	call := steer(ctx, args[start:])
	if start > 0 && call[0] == args[start] {
		return slices.Concat(args[:start], call), nil
	}
	return call, nil
}

// isPrefix reports whether a word only says how to run the words after it.
func isPrefix(word string, position int) bool {
	return word == "command" || word == "builtin" || word == "--" && position > 0
}

func steer(ctx context.Context, args []string) []string {
	name, rest := args[0], args[1:]
	switch {
	case needsOwnTest(args):
		return append([]string{ownTest}, args...)
	case name == "trap" && len(rest) > 0:
		return checkNested(ctx, args, rest[0])
	case name == "eval":
		return checkNested(ctx, args, strings.Join(rest, " "))
	case name == "help":
		return []string{"/usr/bin/help"}
	case name == "pwd" && strings.Contains(strings.Join(rest, ""), "P"):
		return []string{"/usr/bin/realpath", "."}
	case name == "kill" && len(rest) > 0 && strings.Trim(rest[len(rest)-1], "-0123456789") == "":
		return append([]string{"/usr/bin/kill"}, rest...)
	case name == "type" || name == "command":
		return lookUp(ctx, args)
	case (name == "source" || name == ".") && len(rest) > 0:
		file := absolute(ctx, rest[0])
		return checkNested(ctx, append([]string{name, file}, rest[1:]...), peek(ctx, file))
	case name == "read" && interp.HandlerCtx(ctx).Stdin == nil:
		return []string{"eval", quoteAll(args...) + " <" + oneLineOfInput}
	}
	return args
}

// lookUp does `type` and `command -v`, which would search the host's disk, as a script.
func lookUp(ctx context.Context, args []string) []string {
	flag, names := "", args[1:]
	for ; len(names) > 0 && strings.HasPrefix(names[0], "-"); names = names[1:] {
		if names[0] == "--" {
			continue
		}
		if flag = names[0]; !slices.Contains([]string{"type -t", "type -p", "type -P", "command -v"}, args[0]+" "+flag) {
			return []string{args[0], flag} // the interpreter refuses it
		}
	}
	if len(names) == 0 {
		return args
	}
	var answers, checks []string
	for _, name := range names {
		answer := describeCommand(ctx, name, flag)
		answers, checks = append(answers, answer+" || :"), append(checks, answer)
	}
	// `type` succeeds if it finds all of the names, and `command -v` if it finds any.
	joint := map[string]string{"type": " && ", "command": " || "}[args[0]]
	return []string{"eval", strings.Join(answers, "\n") + "\n{ " + strings.Join(checks, joint) + "; } >/dev/null 2>&1"}
}

// describeCommand returns a statement that says what name is, and fails if it is nothing.
func describeCommand(ctx context.Context, name, flag string) string {
	say := func(kind, sentence, short string) string {
		if flag == "-p" && kind != "file" {
			return ":"
		}
		return "builtin echo " + quoteAll(cmp.Or(map[string]string{"": name + " is " + sentence, "-t": kind}[flag], short))
	}
	hc, answer := interp.HandlerCtx(ctx), "false"
	if file, err := LookPath(lineOf(ctx).Files.FS().NewView(hc.Dir), name, hc.Env.Get("PATH").String()); err == nil {
		answer = say("file", file, file)
	} else if flag == "" {
		answer = "{ builtin echo " + quoteAll("sh: type: "+name+": not found") + " >&2; false; }"
	}
	switch {
	case flag == "-P":
		return answer
	case syntax.IsKeyword(name):
		return say("keyword", "a shell keyword", name)
	case interp.IsBuiltin(name):
		answer = say("builtin", "a shell builtin", name)
	}
	quoted := quoteAll(name)
	return `if [ -n "$(alias ` + quoteAll(strings.ReplaceAll(name, "=", " ")) + ` 2>/dev/null)" ]; then ` + say("alias", "an alias", name) +
		"; elif declare -f " + quoted + " >/dev/null 2>&1; then " + say("function", "a function", name) + "; else " + answer + "; fi"
}

// peek returns the text of a regular file. Of anything else it takes nothing, as reading a device uses it up.
func peek(ctx context.Context, file string) string {
	files := lineOf(ctx).Files
	if stat, err := files.Stat(file); err != nil || !stat.IsFile() {
		return ""
	}
	source, _ := files.ReadFile(file) // the interpreter will report a failure
	return string(source)
}

func quoteAll(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}
