package parser

import (
	"slices"
	"unicode/utf16"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
	"github.com/dop251/goja/unistring"
)

// ParseModule parses src as an ES module.
func ParseModule(filename, src string) (*ast.Module, error) {
	self := newParser(filename, src)
	module := &ast.Module{Program: ast.Program{File: self.file}}
	self.module = module
	self.openScope()
	self.scope.inAsync, self.scope.allowAwait = true, true
	self.next()
	for self.token != token.EOF && len(self.errors) == 0 {
		self.scope.allowLet = true
		if item := self.parseModuleItem(); item != nil {
			module.Body = append(module.Body, item)
		}
	}
	module.DeclarationList, module.TopLevelAwait = self.scope.declarationList, self.scope.awaits
	return module, self.errors.Err()
}

// parseModuleItem returns nil for an item that declares and evaluates nothing itself.
func (self *_parser) parseModuleItem() ast.Statement {
	switch {
	case self.isWord("export"):
		return self.parseExport()
	case self.isWord("import") && !self.startsImportExpression():
		self.parseImport()
		return nil
	}
	return self.parseStatementOrUsing()
}

// isWord reports whether the token is the given name or keyword, written without escapes.
func (self *_parser) isWord(word string) bool { return token.IsId(self.token) && self.literal == word }

func (self *_parser) skipWord(word string) bool {
	found := self.isWord(word)
	if found {
		self.next()
	}
	return found
}

func (self *_parser) expectWord(word string) {
	if !self.skipWord(word) {
		self.errorUnexpectedToken(self.token)
	}
}

// parseBraced parses a list in braces whose items are separated by commas.
func (self *_parser) parseBraced(parseItem func()) {
	self.expect(token.LEFT_BRACE)
	for self.token != token.RIGHT_BRACE && len(self.errors) == 0 {
		parseItem()
		if self.token != token.RIGHT_BRACE {
			self.expect(token.COMMA)
		}
	}
	self.expect(token.RIGHT_BRACE)
}

func (self *_parser) parseString() unistring.String {
	value := self.parsedLiteral
	self.expect(token.STRING)
	return value
}

// parseExportName parses a name as other modules see it: any word, or a string.
func (self *_parser) parseExportName() unistring.String {
	name := self.parsedLiteral
	if self.token == token.STRING {
		if units := name.AsUtf16(); !slices.Equal(units, utf16.Encode(utf16.Decode(units))) {
			self.error(self.idx, "Invalid module export name: contains unpaired surrogate")
		}
	} else if !token.IsId(self.token) {
		self.errorUnexpectedToken(self.token)
	}
	self.next()
	return name
}

// parseRequest parses a specifier, its attributes and the end of the statement. It returns the request's index.
func (self *_parser) parseRequest(sourcePhase bool) int {
	request := ast.ModuleRequest{Idx: self.idx, SourcePhase: sourcePhase}
	request.Specifier = self.parseString().String()
	if self.skipWord("with") {
		self.parseBraced(func() {
			idx, key := self.idx, self.parseExportName().String()
			if slices.ContainsFunc(request.Attributes, func(other [2]string) bool { return other[0] == key }) {
				self.error(idx, "Import attribute has duplicate key '%s'", key)
			}
			self.expect(token.COLON)
			request.Attributes = append(request.Attributes, [2]string{key, self.parseString().String()})
		})
	}
	self.optionalSemicolon()
	self.module.Requests = append(self.module.Requests, request)
	return len(self.module.Requests) - 1
}
