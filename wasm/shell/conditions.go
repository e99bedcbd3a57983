package shell

import (
	"context"
	"fmt"
	"slices"

	"mvdan.cc/sh/v3/interp"
)

// The interpreter's `test` panics on a slip such as `[ -n a = b ]`, and on -O and -G. In a pipeline or a background
// job that would end the whole sandbox, so such a test is run as this command, which no file can be named.
const guardedTest = "\x00test"

func mayPanicAsTest(args []string) bool {
	words := map[string]int{"test": len(args) - 1, "[": len(args) - 2}[args[0]]
	has := func(operators ...string) bool {
		return slices.ContainsFunc(args, func(word string) bool { return slices.Contains(operators, word) })
	}
	return words > 1 && has("-O", "-G") || words > 3 && has("=", "==", "!=")
}

func runGuardedTest(ctx context.Context, args []string) (err error) {
	hc := interp.HandlerCtx(ctx)
	defer func() {
		if recover() != nil {
			fmt.Fprintf(hc.Stderr, "sh: %s: malformed or unsupported expression\n", args[0])
			err = interp.ExitStatus(2)
		}
	}()
	return hc.Builtin(ctx, args)
}
