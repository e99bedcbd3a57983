package parser

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

func (self *_parser) parseImport() {
	self.next()
	if self.token == token.STRING {
		self.parseRequest(false)
		return
	}
	sourcePhase := self.startsSourceImport()
	if sourcePhase {
		self.next()
	}
	hasMore := true
	if token.IsId(self.token) {
		self.parseImportedBinding(ast.ExternalName{Name: "default", From: self.idx})
		if hasMore = !sourcePhase && self.token == token.COMMA; hasMore {
			self.next()
		}
	}
	if hasMore && self.token == token.MULTIPLY {
		self.next()
		self.expectWord("as")
		self.parseImportedBinding(ast.ExternalName{Namespace: true, From: self.idx})
	} else if hasMore {
		self.parseBraced(self.parseImportSpecifier)
	}
	self.expectWord("from")
	self.parseRequest(sourcePhase)
}

// startsSourceImport tells `import source x from` from a default import named source.
func (self *_parser) startsSourceImport() bool {
	if !self.isWord("source") {
		return false
	}
	ahead := self.lookAhead()
	if ahead.skipWord("from") {
		return ahead.isWord("from")
	}
	return token.IsId(ahead.token)
}

// lookAhead returns a throwaway parser that stands at the next token.
func (self *_parser) lookAhead() *_parser {
	ahead := *self
	ahead.errors = nil
	ahead.next()
	return &ahead
}

func (self *_parser) parseImportSpecifier() {
	external := ast.ExternalName{Name: self.parsedLiteral, From: self.idx}
	if _, next, _ := self.peekToken(); next == "as" {
		self.parseExportName()
		external.To = self.prevTokenEnd
		self.next()
	}
	self.parseImportedBinding(external)
}

func (self *_parser) parseImportedBinding(external ast.ExternalName) {
	if !self.isBindingId(self.token) {
		self.errorNotABinding()
	}
	local := self.parseIdentifier()
	if external.To == 0 {
		external.To = self.prevTokenEnd
	}
	external.Request = len(self.module.Requests)
	self.module.Imports = append(self.module.Imports, ast.ImportEntry{Local: local, ExternalName: external})
}

func (self *_parser) errorNotABinding() {
	if token.IsId(self.token) || self.token == token.STRING {
		self.error(self.idx, "Unexpected reserved word")
	} else {
		self.errorUnexpectedToken(self.token)
	}
}

func (self *_parser) startsImportExpression() bool {
	next := self.peek()
	return next == token.LEFT_PARENTHESIS || next == token.PERIOD
}

// parseImportExpression parses import(), import.source() or import.meta.
func (self *_parser) parseImportExpression() ast.Expression {
	start := self.idx
	if self.module == nil && !self.startsImportExpression() {
		self.error(start, "Cannot use import statement outside a module")
	}
	self.next()
	if self.token != token.PERIOD {
		return self.parseImportCall(start, false)
	}
	self.next()
	if self.skipWord("source") {
		return self.parseImportCall(start, true)
	}
	if self.module == nil && self.isWord("meta") {
		self.error(self.idx, "Cannot use 'import.meta' outside a module")
	}
	self.expectWord("meta")
	return &ast.ImportMeta{From: start, To: self.prevTokenEnd}
}

func (self *_parser) parseImportCall(start file.Idx, sourcePhase bool) ast.Expression {
	call := &ast.ImportCall{Import: start, SourcePhase: sourcePhase}
	opening := self.expect(token.LEFT_PARENTHESIS)
	if self.token == token.RIGHT_PARENTHESIS {
		self.error(opening, "import() requires a specifier")
	}
	call.Specifier = self.parseAssignmentExpression()
	if self.token == token.COMMA && !sourcePhase {
		self.next()
		if self.token != token.RIGHT_PARENTHESIS {
			call.Options = self.parseAssignmentExpression()
		}
	}
	if self.token == token.COMMA {
		self.next()
	}
	call.RightParenthesis = self.expect(token.RIGHT_PARENTHESIS)
	return call
}

// refuseNewImport rejects a callee of `new` that is a bare import().
func (self *_parser) refuseNewImport(callee ast.Expression, start file.Idx) {
	if call, ok := callee.(*ast.ImportCall); ok && call.Import == start {
		self.error(start, "Cannot use new with import")
	}
}
