package parser

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// usingKind reports which declaration starts here, if any. Elsewhere `using` is an ordinary name.
func (self *_parser) usingKind(inForHead bool) ast.UsingKind {
	kind, ahead := ast.Using, self
	if self.token == token.AWAIT && self.scope.inAsync {
		if _, next, _ := self.peekToken(); next != "using" {
			return ast.NotUsing
		}
		self.insertSemicolon = true // to learn of a line break
		kind, ahead = ast.AwaitUsing, self.lookAhead()
		self.insertSemicolon = false
		if ahead.implicitSemicolon {
			return ast.NotUsing
		}
	}
	if !ahead.isWord("using") {
		return ast.NotUsing
	}
	ahead = ahead.lookAhead()
	if ahead.implicitSemicolon || !ahead.isBindingId(ahead.token) {
		return ast.NotUsing
	}
	if inForHead && kind == ast.Using && ahead.isWord("of") && ahead.peek() != token.ASSIGN {
		return ast.NotUsing // for (using of items)
	}
	return kind
}

// skipAwaitOfUsing leaves the parser at the word `using`.
func (self *_parser) skipAwaitOfUsing(kind ast.UsingKind) {
	if kind == ast.AwaitUsing {
		self.scope.awaits = true
		self.next()
	}
}

// parseStatementOrUsing parses an item of a block, a function or a module. Only these may hold `using`.
func (self *_parser) parseStatementOrUsing() ast.Statement {
	kind := self.usingKind(false)
	if kind == ast.NotUsing {
		return self.parseStatement()
	}
	declaration := &ast.LexicalDeclaration{Idx: self.idx, Token: token.CONST, Using: kind}
	self.skipAwaitOfUsing(kind)
	self.next()
	declaration.List = self.parseVariableDeclarationList()
	self.checkUsingBindings(kind, declaration.List)
	self.optionalSemicolon()
	return declaration
}

// checkUsingBindings is called at the token that follows the list.
func (self *_parser) checkUsingBindings(kind ast.UsingKind, list []*ast.Binding) {
	if kind == ast.NotUsing {
		return
	}
	if self.token == token.IN {
		self.error(self.idx, "Invalid 'using' in for-in loop")
	}
	for _, binding := range list {
		if _, isName := binding.Target.(*ast.Identifier); !isName || binding.Initializer == nil && !self.isWord("of") {
			self.error(binding.Idx0(), "Missing initializer in using declaration")
		}
	}
}
