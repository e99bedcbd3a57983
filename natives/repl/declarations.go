package repl

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
)

// An input that awaits becomes the body of this function, which is handed an object for its result.
const (
	asyncOpening = "(async function () { "
	asyncClosing = "\n})"
)

func parse(source string) *ast.Program {
	program, err := parser.ParseFile(nil, "", source, 0, parser.WithDisableSourceMaps)
	if err != nil {
		return nil
	}
	return program
}

// boundNames lists the variables of a binding or a pattern.
func boundNames(node ast.Node) (names []string) {
	switch node := node.(type) {
	case *ast.Identifier:
		return []string{node.Name.String()}
	case *ast.Binding:
		return boundNames(node.Target)
	case *ast.AssignExpression:
		return boundNames(node.Left)
	case *ast.PropertyShort:
		return boundNames(&node.Name)
	case *ast.PropertyKeyed:
		return boundNames(node.Value)
	case *ast.ArrayPattern:
		return append(namesOfAll(node.Elements), boundNames(node.Rest)...)
	case *ast.ObjectPattern:
		return append(namesOfAll(node.Properties), boundNames(node.Rest)...)
	case *ast.LexicalDeclaration:
		return namesOfAll(node.List)
	case *ast.ClassDeclaration:
		return boundNames(node.Class.Name)
	}
	return nil
}

func namesOfAll[N ast.Node](nodes []N) (names []string) {
	for _, node := range nodes {
		names = append(names, boundNames(node)...)
	}
	return names
}

func lexicalNames(source string) []string {
	if program := parse(source); program != nil {
		return namesOfAll(program.Body)
	}
	return nil
}

// edit replaces the word of the given length at a place.
type edit struct {
	at     file.Idx
	length int
	text   string
}

// rewriteAwait turns an input that awaits at its top level into a script that evaluates to an async
// function. Its declarations move out in front, so that later inputs see them, and become assignments.
func rewriteAwait(input string) (script string, awaits bool) {
	// A static block may hold anything but a bare await.
	if !strings.Contains(input, "await") || parse("(class { static { "+input+"\n} })") != nil {
		return "", false
	}
	source := asyncOpening + input + asyncClosing
	function := soleFunction(parse(source))
	if function == nil || len(function.Body.List) == 0 {
		return "", false
	}

	var hoisted strings.Builder
	var edits []edit
	hoist := func(keyword string, names []string) {
		if len(names) > 0 {
			fmt.Fprintf(&hoisted, "%s %s; ", keyword, strings.Join(names, ", "))
		}
	}
	for _, declaration := range function.DeclarationList {
		hoist("var", namesOfAll(declaration.List))
		edits = append(edits, toAssignments(declaration.Var, "var", declaration.List))
	}
	for _, statement := range function.Body.List {
		hoist("let", boundNames(statement))
		switch statement := statement.(type) {
		case *ast.LexicalDeclaration:
			edits = append(edits, toAssignments(statement.Idx, statement.Token.String(), statement.List))
		case *ast.ClassDeclaration:
			edits = append(edits, edit{statement.Idx0(), 0, statement.Class.Name.Name.String() + " = "}, edit{statement.Idx1(), 0, ";"})
		case *ast.FunctionDeclaration:
			edits = append(edits, edit{function.Body.LeftBrace + 1, 0, fmt.Sprintf(" this.%s = %[1]s;", statement.Function.Name.Name)})
		}
	}
	if last, ok := function.Body.List[len(function.Body.List)-1].(*ast.ExpressionStatement); ok {
		edits = append(edits, keepResult(source, last.Expression))
	}
	return hoisted.String() + apply(source, edits), true
}

func soleFunction(program *ast.Program) *ast.FunctionLiteral {
	if program == nil || len(program.Body) != 1 {
		return nil
	}
	statement, ok := program.Body[0].(*ast.ExpressionStatement)
	if !ok {
		return nil
	}
	function, _ := statement.Expression.(*ast.FunctionLiteral)
	return function
}

// toAssignments drops the keyword of a declaration. "0," keeps a pattern from reading as a block.
func toAssignments(at file.Idx, keyword string, bindings []*ast.Binding) edit {
	if bindings[0].Initializer == nil { // as in the head of a for-of loop
		return edit{at, len(keyword), ""}
	}
	return edit{at, len(keyword), "0,"}
}

// keepResult stores the value of the last expression without awaiting it.
func keepResult(source string, expression ast.Expression) edit {
	if sequence, ok := expression.(*ast.SequenceExpression); ok {
		expression = sequence.Sequence[len(sequence.Sequence)-1]
	}
	// The tree has no nodes for parentheses, so the expression may start before its first one.
	before := source[:expression.Idx0()-1]
	start := len(strings.TrimRight(before, "( \t\r\n"))
	return edit{file.Idx(len(before) - len(strings.TrimLeft(before[start:], " \t\r\n")) + 1), 0, "arguments[0].value = "}
}

func apply(source string, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.at, b.at) })
	var result strings.Builder
	done := 0
	for _, edit := range edits {
		offset := int(edit.at) - 1
		result.WriteString(source[done:offset] + edit.text)
		done = offset + edit.length
	}
	return result.String() + source[done:]
}
