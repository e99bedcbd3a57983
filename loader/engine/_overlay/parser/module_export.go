package parser

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

func (self *_parser) parseExport() ast.Statement {
	keyword := self.idx
	self.next()
	switch self.token {
	case token.MULTIPLY:
		self.parseStarExport()
		return nil
	case token.LEFT_BRACE:
		self.parseExportList()
		return nil
	case token.DEFAULT:
		return self.parseDefaultExport()
	case token.VAR:
		declaration := self.parseVariableStatement()
		self.exportBindings(declaration.List)
		return declaration
	case token.LET, token.CONST:
		declaration := self.parseLexicalDeclaration(self.token)
		self.exportBindings(declaration.List)
		return declaration
	case token.CLASS:
		class := self.parseClass(true)
		self.exportTarget(class.Name)
		return &ast.ClassDeclaration{Class: class}
	}
	if function := self.parseMaybeFunction(true); function != nil {
		self.exportTarget(function.Name)
		return &ast.FunctionDeclaration{Function: function}
	}
	self.error(keyword, "Unexpected token 'export'")
	return nil
}

func (self *_parser) parseMaybeFunction(declaration bool) *ast.FunctionLiteral {
	switch self.token {
	case token.FUNCTION:
		return self.parseFunction(declaration, false, self.idx)
	case token.ASYNC:
		return self.parseMaybeAsyncFunction(declaration)
	}
	return nil
}

func (self *_parser) exportLocal(name, local unistring.String, idx file.Idx) {
	self.module.Exports = append(self.module.Exports, ast.ExportEntry{Name: name, Local: local, Idx: idx})
}

func (self *_parser) exportBindings(list []*ast.Binding) {
	for _, binding := range list {
		self.exportTarget(binding.Target)
	}
}

func (self *_parser) exportTarget(target ast.Expression) {
	if len(self.errors) == 0 {
		ast.BoundNames(target, func(id *ast.Identifier) { self.exportLocal(id.Name, id.Name, id.Idx) })
	}
}

func (self *_parser) parseStarExport() {
	start := self.expect(token.MULTIPLY)
	if !self.skipWord("as") {
		self.expectWord("from")
		self.module.Stars = append(self.module.Stars, self.parseRequest(false))
		return
	}
	entry := ast.ExportEntry{Idx: self.idx}
	entry.Name = self.parseExportName()
	entry.External = &ast.ExternalName{Namespace: true, From: start, To: self.prevTokenEnd}
	self.expectWord("from")
	entry.External.Request = self.parseRequest(false)
	self.module.Exports = append(self.module.Exports, entry)
}

func (self *_parser) parseExportList() {
	var entries []ast.ExportEntry
	// What only a list with a `from` may name.
	var firstString, firstReserved file.Idx
	self.parseBraced(func() {
		if self.token == token.STRING && firstString == 0 {
			firstString = self.idx
		} else if !self.isBindingId(self.token) && firstReserved == 0 {
			firstReserved = self.idx
		}
		entry := ast.ExportEntry{Idx: self.idx}
		entry.Local = self.parseExportName()
		entry.Name = entry.Local
		if self.skipWord("as") {
			entry.Name = self.parseExportName()
		}
		entry.External = &ast.ExternalName{Request: len(self.module.Requests), Name: entry.Local, From: entry.Idx, To: self.prevTokenEnd}
		entries = append(entries, entry)
	})
	switch {
	case self.skipWord("from"):
		self.parseRequest(false)
		self.module.Exports = append(self.module.Exports, entries...)
	case firstString != 0:
		self.error(firstString, "String literal module export names must be followed by a 'from' clause")
	case firstReserved != 0:
		self.error(firstReserved, "Unexpected reserved word")
	default:
		self.optionalSemicolon()
		for _, entry := range entries {
			self.exportLocal(entry.Name, entry.Local, entry.Idx)
		}
	}
}

// parseDefaultExport returns the declaration of the binding that is exported.
func (self *_parser) parseDefaultExport() ast.Statement {
	keyword := self.expect(token.DEFAULT)
	anonymous := &ast.Identifier{Name: ast.DefaultBinding, Idx: keyword}
	if function := self.parseMaybeFunction(false); function != nil {
		if function.Name == nil {
			function.Name = anonymous
		}
		self.exportLocal("default", function.Name.Name, keyword)
		return &ast.FunctionDeclaration{Function: function}
	}
	var value ast.Expression
	if self.token == token.CLASS {
		class := self.parseClass(false)
		if class.Name != nil {
			self.exportLocal("default", class.Name.Name, keyword)
			return &ast.ClassDeclaration{Class: class}
		}
		value = class
	} else {
		value = self.parseAssignmentExpression()
		self.optionalSemicolon()
	}
	self.exportLocal("default", anonymous.Name, keyword)
	return &ast.LexicalDeclaration{Idx: keyword, Token: token.CONST, List: []*ast.Binding{{Target: anonymous, Initializer: value}}}
}
