package shell

// The interpreter's `test` asks the host about owners, inodes and terminals, takes any word for the number 0,
// binds ! and -a wrongly, and panics on a slip such as `[ -n a = b ]`. So the expression is read here.

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/interp"

	"nodeglass/loader"
	"nodeglass/vfs"
)

// ownTest is the command that `test` and `[` are run as. No file can have this name.
const ownTest = "\x00test"

var (
	unaryTests   = strings.Fields("-a -b -c -d -e -f -g -h -k -n -o -p -r -s -t -u -v -w -x -z -G -L -N -O -R -S")
	numericTests = strings.Fields("-eq -ne -lt -le -gt -ge")
	binaryTests  = append(strings.Fields("= == != < > -nt -ot -ef"), numericTests...)
	// hostTests are those that the interpreter cannot answer through its handlers.
	hostTests = strings.Fields("-O -G -N -t -ef")
)

// needsOwnTest passes over the plain cases, since a call of a function named test looks the same.
func needsOwnTest(args []string) bool {
	return args[0] == "[" || args[0] == "test" && slices.ContainsFunc(args, func(word string) bool {
		return word == "!" || word == "(" || word == "-a" || word == "-o" ||
			slices.Contains(binaryTests, word) || slices.Contains(hostTests, word)
	})
}

func runTest(ctx context.Context, args []string) error {
	t := &test{ctx: ctx, words: args[1:]}
	if last := len(args) - 1; args[0] == "[" && args[last] == "]" {
		t.words = args[1:last]
	} else if args[0] == "[" {
		t.fail("missing `]'")
	}
	holds := t.whole()
	switch {
	case t.err != nil:
		fmt.Fprintf(interp.HandlerCtx(ctx).Stderr, "sh: %s: %s\n", args[0], t.err)
		return interp.ExitStatus(2)
	case !holds:
		return interp.ExitStatus(1)
	}
	return nil
}

// test evaluates words as it reads them, and keeps the first error.
type test struct {
	ctx   context.Context
	words []string
	depth int
	err   error
}

const maxTestDepth = 100

func (t *test) fail(message string) {
	if t.err == nil {
		t.err = errors.New(message)
	}
	t.words = nil
}

func (t *test) take(word string) bool {
	found := len(t.words) > 0 && t.words[0] == word
	if found {
		t.words = t.words[1:]
	}
	return found
}

// whole follows POSIX, by which up to four words are told apart by their number, so that any may be a plain string.
func (t *test) whole() bool {
	w := t.words
	switch n := len(w); {
	case n <= 1:
		return n == 1 && w[0] != ""
	case n == 3 && slices.Contains(binaryTests, w[1]):
		return t.binary(w[0], w[1], w[2])
	case n == 3 && w[1] == "-a":
		return w[0] != "" && w[2] != ""
	case n == 3 && w[1] == "-o":
		return w[0] != "" || w[2] != ""
	case n <= 4 && t.take("!"):
		return !t.whole()
	case n == 2 && !slices.Contains(unaryTests, w[0]):
		t.fail(w[0] + ": unary operator expected")
	case n <= 4 && w[0] == "(" && w[n-1] == ")":
		t.words = w[1 : n-1]
		return t.whole()
	}
	holds := t.or()
	if len(t.words) > 0 {
		t.fail("too many arguments")
	}
	return holds
}

func (t *test) or() bool {
	holds := t.and()
	for t.take("-o") {
		holds = t.and() || holds
	}
	return holds
}

func (t *test) and() bool {
	holds := t.term()
	for t.take("-a") {
		holds = t.term() && holds
	}
	return holds
}

func (t *test) term() bool {
	t.depth++
	defer func() { t.depth-- }()
	switch w := t.words; {
	case t.depth > maxTestDepth:
		t.fail("nested too deeply")
	case len(w) == 0:
		t.fail("argument expected")
	case t.take("!"):
		return !t.term()
	case t.take("("):
		holds := t.or()
		if !t.take(")") {
			t.fail("`)' expected")
		}
		return holds
	case len(w) >= 3 && slices.Contains(binaryTests, w[1]):
		t.words = w[3:]
		return t.binary(w[0], w[1], w[2])
	case len(w) >= 2 && slices.Contains(unaryTests, w[0]):
		t.words = w[2:]
		return t.unary(w[0], w[1])
	default:
		t.words = w[1:]
		return w[0] != ""
	}
	return false
}

func (t *test) unary(operator, word string) bool {
	switch operator {
	case "-t":
		return isTerminal(t.ctx, word)
	case "-O", "-G", "-N":
		stat, exists := t.stat(word)
		return exists && (operator == "-O" && stat.UID == vfs.UID || operator == "-G" && stat.GID == vfs.GID ||
			operator == "-N" && stat.Mtime.After(stat.Atime))
	}
	return interp.HandlerCtx(t.ctx).Builtin(t.ctx, []string{"test", operator, word}) == nil
}

func (t *test) binary(left, operator, right string) bool {
	if slices.Contains(numericTests, operator) {
		a, b := t.integer(left), t.integer(right)
		return []bool{a == b, a != b, a < b, a <= b, a > b, a >= b}[slices.Index(numericTests, operator)]
	}
	switch operator {
	case "=", "==":
		return left == right
	case "!=":
		return left != right
	case "<":
		return left < right
	case ">":
		return left > right
	case "-ot":
		return t.binary(right, "-nt", left)
	}
	a, hasA := t.stat(left)
	b, hasB := t.stat(right)
	if operator == "-ef" {
		return hasA && hasB && a.Ino == b.Ino
	}
	return hasA && (!hasB || a.Mtime.After(b.Mtime))
}

func (t *test) integer(word string) int64 {
	n, err := strconv.ParseInt(strings.TrimSpace(word), 10, 64)
	if err != nil {
		t.fail(word + ": integer expression expected")
	}
	return n
}

func (t *test) stat(name string) (stat vfs.Stat, exists bool) {
	stat, err := lineOf(t.ctx).Files.Stat(absolute(t.ctx, name))
	return stat, err == nil
}

func isTerminal(ctx context.Context, fd string) bool {
	hc := interp.HandlerCtx(ctx)
	streams := map[string]any{"0": inputOf(ctx), "1": plainStream(hc.Stdout), "2": plainStream(hc.Stderr)}
	_, is := streams[fd].(loader.Terminal)
	return is
}
