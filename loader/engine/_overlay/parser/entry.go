package parser

import (
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// ParseScript is ParseFile for a string, which it does not copy.
func ParseScript(filename, src string) (*ast.Program, error) {
	return newParser(filename, src).parse()
}

// ParseFunctionBody parses src as the body of a function that takes params, and returns a program
// whose only expression is that function. No text is put around src, so positions are exact and a
// stray brace closes nothing.
func ParseFunctionBody(filename, src string, params []string) (*ast.Program, error) {
	self := newParser(filename, src)
	self.openScope()
	self.scope.inFunction = true
	self.next()
	start := self.idxOf(0)
	function := &ast.FunctionLiteral{
		Function:      start,
		ParameterList: &ast.ParameterList{Opening: start, Closing: start},
		Body:          &ast.BlockStatement{LeftBrace: start, List: self.parseStatementList(), RightBrace: self.idxOf(len(src))},
		Source:        "function (" + strings.Join(params, ", ") + ") {\n" + src + "\n}",
	}
	self.expect(token.EOF)
	function.DeclarationList = self.scope.declarationList
	for _, name := range params {
		target := &ast.Identifier{Name: unistring.NewFromString(name), Idx: start}
		function.ParameterList.List = append(function.ParameterList.List, &ast.Binding{Target: target})
	}
	body := []ast.Statement{&ast.ExpressionStatement{Expression: function}}
	return &ast.Program{Body: body, File: self.file}, self.errors.Err()
}
