package shell

// The interpreter evaluates [[ ]] without a handler, and gets hostTests and arithmetic wrong. Those are rewritten
// before they run, as tests that it gets right.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"
)

const nestedRefusal = "sh: [[ ]] with -O, -G, -N, -t, -ef or arithmetic is not supported in eval, source and trap: use [ ] or (( ))"

// terminalProbe and a descriptor's number name a file that exists if that descriptor is a terminal.
const terminalProbe = "/dev/fd/terminal/"

func rewriteConditions(file *syntax.File) {
	for _, node := range slices.Collect(syntax.Preorder(file)) {
		switch x := node.(type) {
		case *syntax.UnaryTest:
			if operand, ok := x.X.(*syntax.Word); ok && x.Op == syntax.TsFdTerm {
				x.Op, x.X = syntax.TsExists, wordOf(append([]syntax.WordPart{&syntax.Lit{Value: terminalProbe}}, operand.Parts...)...)
			} else if isMisjudged(x) {
				x.Op, x.X = syntax.TsNempStr, askTest(x.Op.String()+` "$__a"`, x.X)
			}
		case *syntax.BinaryTest:
			if x.Op == syntax.TsDevIno {
				x.Op, x.X, x.Y = syntax.TsEql, askTest(`"$__a" -ef "$__b"`, x.X, x.Y), wordOf(&syntax.Lit{Value: "1"})
			} else if slices.Contains(numericTests, x.Op.String()) {
				x.X, x.Y = asArithmetic(x.X), asArithmetic(x.Y)
			}
		}
	}
}

func wordOf(parts ...syntax.WordPart) *syntax.Word { return &syntax.Word{Parts: parts} }

func asArithmetic(operand syntax.TestExpr) syntax.TestExpr {
	if word, ok := operand.(*syntax.Word); ok {
		return wordOf(&syntax.ArithmExp{X: word})
	}
	return operand
}

// askTest returns a word that is 1 if `[ expression ]` holds. The operands are assigned to __a and __b, and so,
// as in [[ ]], neither split nor globbed.
func askTest(expression string, operands ...syntax.TestExpr) *syntax.Word {
	call := &syntax.CallExpr{Args: []*syntax.Word{
		wordOf(&syntax.Lit{Value: "eval"}), wordOf(&syntax.SglQuoted{Value: "if [ " + expression + " ]; then echo 1; fi"}),
	}}
	for i, operand := range operands {
		value, _ := operand.(*syntax.Word)
		call.Assigns = append(call.Assigns, &syntax.Assign{Name: &syntax.Lit{Value: "__" + "ab"[i:i+1]}, Value: value})
	}
	return wordOf(&syntax.CmdSubst{Stmts: []*syntax.Stmt{{Cmd: call}}})
}

// checkNested returns a call that has the interpreter parse source itself, or one that fails if that needs rewriting.
func checkNested(ctx context.Context, call []string, source string) []string {
	if !strings.Contains(source, "[[") {
		return call
	}
	// A syntax error is for the interpreter to report.
	file, err := syntax.NewParser().Parse(strings.NewReader(source), "")
	if err != nil || !slices.ContainsFunc(slices.Collect(syntax.Preorder(file)), isMisjudged) {
		return call
	}
	fmt.Fprintln(interp.HandlerCtx(ctx).Stderr, nestedRefusal)
	return []string{"eval", "(exit 2)"}
}

func isMisjudged(node syntax.Node) bool {
	switch x := node.(type) {
	case *syntax.UnaryTest:
		return slices.Contains(hostTests, x.Op.String())
	case *syntax.BinaryTest:
		return x.Op == syntax.TsDevIno || slices.Contains(numericTests, x.Op.String()) && (isFormula(x.X) || isFormula(x.Y))
	}
	return false
}

// isFormula reports whether an operand is written as more than a decimal number or an expansion, as `n` and `$n+1` are.
func isFormula(operand syntax.TestExpr) bool {
	word, ok := operand.(*syntax.Word)
	return ok && slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		literal, ok := part.(*syntax.Lit)
		return ok && strings.Trim(strings.TrimPrefix(literal.Value, "-"), "0123456789") != ""
	})
}
