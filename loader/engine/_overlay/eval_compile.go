package goja

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
)

// anonymousScript is the file that Node reports for a fault in text that has none.
const anonymousScript = "<anonymous_script>"

// compileEval compiles the code of an eval, once its frame has been pushed.
func (r *Runtime) compileEval(source string, strict, inGlobal bool, origin string) *Program {
	tree, err := parser.ParseScript(sourceURL(source), source)
	var program *Program
	if err == nil {
		tree.File.EvalOrigin, tree.File.HasDynamicScopes = origin, r.vm.stash != &r.global.stash
		program, err = compileAST(tree, strict, inGlobal, r.vm)
	}
	if err != nil {
		r.vm.popCtx()
		panic(r.compileFailure(err))
	}
	return program
}

func (r *Runtime) compileFailure(err error) *Object {
	message, at := describeCompileError(err)
	at.File = orElse(at.File, anonymousScript)
	return r.newSyntaxErrorAt(message, at)
}

// sourceURL returns the name that the last line of a source gives it.
func sourceURL(source string) string {
	source = strings.TrimSpace(source)
	_, name, _ := strings.Cut(source[strings.LastIndexByte(source, '\n')+1:], "//# sourceURL=")
	if strings.ContainsAny(name, " \t'\"") {
		return ""
	}
	return name
}

// checkFunctionText refuses parameters or a body that reach outside their part of `new Function`.
// The body's opening brace is the last character of head.
func (r *Runtime) checkFunctionText(head, whole String) {
	brace := len(sourceText(head))
	tree, err := parser.ParseScript("", sourceText(whole))
	if err != nil {
		panic(r.compileFailure(err))
	}
	function, ok := tree.Body[0].(*ast.ExpressionStatement).Expression.(*ast.FunctionLiteral)
	switch {
	case !ok || len(tree.Body) > 1:
		panic(syntaxError("Single function literal required"))
	case int(function.Body.LeftBrace) < brace:
		panic(syntaxError("Arg string terminates parameters early"))
	case int(function.Body.LeftBrace) > brace:
		panic(syntaxError("Unexpected end of arg string"))
	}
}
