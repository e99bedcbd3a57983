package parser

import (
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

const (
	invalidToken     = "Invalid or unexpected token"
	awaitOutOfPlace  = "await is only valid in async functions and the top level bodies of modules"
	invalidUnicode   = "Invalid Unicode escape sequence"
	invalidForTarget = "Invalid left-hand side in for-loop"
)

// Fault is an error as V8 words it, with the bytes that it underlines.
type Fault struct {
	Message        string
	Offset, Length int
}

// instead has the error that is about to be raised read as V8's would.
func (self *_parser) instead(from, to file.Idx, message string) {
	self.fault = &Fault{message, int(from) - self.base, int(to - from)}
}

func (self *_parser) insteadAtNode(node ast.Node, message string) {
	self.instead(node.Idx0(), node.Idx1(), message)
}

func (self *_parser) insteadAtToken(message string) {
	self.instead(self.idx, self.idxOf(self.chrOffset), message)
}

func (self *_parser) insteadAtPrevious(message string) {
	self.instead(self.prevToken, self.prevTokenEnd, message)
}

// insteadBlamePrevious is for an unexpected token that has already been consumed.
func (self *_parser) insteadBlamePrevious() {
	fault := Reword(self.str, int(self.prevToken)-self.base, "Unexpected identifier")
	self.fault = &fault
}

// explainBareConstant blames the name in `const size: number = 1`.
func (self *_parser) explainBareConstant(kind token.Token, last *ast.Binding) {
	if kind == token.CONST && last.Initializer == nil && self.token != token.SEMICOLON {
		self.insteadAtNode(last, "Missing initializer in const declaration")
	}
}

func (self *_parser) explainRestParameter() {
	switch self.token {
	case token.COMMA:
		self.insteadAtToken("Rest parameter must be last formal parameter")
	case token.ASSIGN:
		self.insteadAtToken("Rest parameter may not have a default initializer")
	}
}

// expectOr is expect, for where V8 blames the token before.
func (self *_parser) expectOr(expected token.Token, message string) file.Idx {
	if self.token != expected {
		self.insteadAtPrevious(message)
	}
	return self.expect(expected)
}

// noteMissingSemicolon explains `await x` outside an async function.
func (self *_parser) noteMissingSemicolon() {
	if self.token != token.SEMICOLON && self.slice(self.prevToken, self.prevTokenEnd) == "await" {
		self.insteadAtPrevious(awaitOutOfPlace)
	}
}

// checkForBindings explains a for-in or for-of head that declares too much.
func (self *_parser) checkForBindings(list []*ast.Binding, lexical bool) {
	if self.token != token.IN && self.literal != "of" {
		// Commas where the semicolons belong: `for (let i = 0, i < n, i++)`.
		first, last := list[0].Target, list[len(list)-1].Target
		name := self.slice(first.Idx0(), first.Idx1())
		if len(list) > 1 && lexical && self.token != token.SEMICOLON && name == self.slice(last.Idx0(), last.Idx1()) {
			self.instead(last.Idx0(), last.Idx0()+1, "Identifier '"+name+"' has already been declared")
		}
		return
	}
	if len(list) > 1 {
		self.instead(list[0].Idx0(), self.prevTokenEnd, "Invalid left-hand side in for-"+self.literal+" loop: Must have a single binding.")
	} else if _, simple := list[0].Target.(*ast.Identifier); list[0].Initializer != nil && (self.token != token.IN || !simple) {
		self.insteadAtNode(list[0], "for-"+self.literal+" loop variable declaration may not have an initializer.")
	}
}

// Fault returns the error as V8 has it.
func (self *Error) Fault() Fault {
	if self.fault != nil {
		return *self.fault
	}
	return Reword(self.File.Source(), self.Offset, self.Message)
}

// Reword turns a message of the parser or the compiler, about the token at offset, into V8's.
func Reword(source string, offset int, message string) Fault {
	offset = min(max(offset, 0), len(source))
	lexer := newParser("", source[offset:])
	lexer.openScope()
	lexer.next()
	text := source[offset : offset+lexer.chrOffset]
	fault := Fault{message, offset, len(text)}
	switch {
	case message == "Unexpected token ILLEGAL":
		return illegalToken(source, offset, text)
	case message == "Unexpected identifier", strings.HasPrefix(message, "Unexpected token "), message == "Unexpected reserved word":
		fault.Message = unexpected(lexer.token, text)
	case strings.HasPrefix(message, "Identifier '"):
		fault.Length = 1
	case strings.HasPrefix(message, "Private field '"):
		fault.Offset, fault.Length = max(offset-1, 0), 1
	case strings.HasPrefix(message, "Label '"):
		fault.Message = strings.Replace(message, "already exists", "has already been declared", 1)
	case strings.HasPrefix(message, "Logical expressions and coalesce"):
		fault.Message = unexpected(lexer.token, text)
	case strings.HasPrefix(message, "Invalid regular expression: /"):
		fault.Length = strings.LastIndex(message, ": ") - len("Invalid regular expression: ")
	default:
		fault.Message = renamed(message)
	}
	return fault
}

func unexpected(kind token.Token, text string) string {
	switch {
	case kind == token.EOF:
		return err_UnexpectedEndOfInput
	case kind == token.STRING:
		return "Unexpected string"
	case kind == token.NUMBER:
		return "Unexpected number"
	case kind == token.ILLEGAL:
		return invalidToken
	case kind == token.BACKTICK:
		return "Unexpected template string"
	case text == "await" || text == "enum":
		return "Unexpected reserved word"
	case kind == token.IDENTIFIER || kind == token.PRIVATE_IDENTIFIER || kind == token.YIELD || text == "let" || text == "static":
		return "Unexpected identifier '" + text + "'"
	}
	return "Unexpected token '" + text + "'"
}

func illegalToken(source string, offset int, text string) Fault {
	switch {
	case text == "..":
		return Fault{"Unexpected token '.'", offset + 1, 1}
	case strings.HasPrefix(text, "=>"):
		return Fault{"Unexpected token '=>'", offset, 2}
	case strings.HasPrefix(source[offset:], "0_"):
		return Fault{"Numeric separator can not be used after leading 0.", offset + 1, 1}
	case len(text) > 1 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0]:
		return badEscape(text, offset)
	case text != "" && text[0] >= utf8.RuneSelf:
		return Fault{invalidToken, offset, 0}
	}
	return Fault{invalidToken, offset, len(strings.TrimRight(text, "\r\n"))}
}

// badEscape finds the first escape sequence of a string or template that does not parse.
func badEscape(text string, offset int) Fault {
	hexDigits := func(s string) int { return len(s) - len(strings.TrimLeft(s, "0123456789abcdefABCDEF")) }
	for at := 0; at+1 < len(text); at++ {
		if text[at] != '\\' {
			continue
		}
		switch kind, rest := text[at+1], text[at+2:]; {
		case kind == 'x' && hexDigits(rest) < 2:
			return Fault{"Invalid hexadecimal escape sequence", offset + at, 4}
		case kind == 'u' && strings.HasPrefix(rest, "{"):
			digits := hexDigits(rest[1:])
			if number := strings.TrimLeft(rest[1:1+digits], "0"); len(number) > 6 || len(number) == 6 && number[:2] != "10" {
				return Fault{"Undefined Unicode code-point", offset + at, 3 + digits}
			}
			if digits == 0 || !strings.HasPrefix(rest[1+digits:], "}") {
				return Fault{invalidUnicode, offset + at + 3 + digits, 1}
			}
		case kind == 'u' && hexDigits(rest) < 4:
			return Fault{invalidUnicode, offset + at, 6}
		case kind >= '1' && kind <= '7', kind == '0' && rest != "" && isDecimalDigit(rune(rest[0])):
			if text[0] != '"' && text[0] != '\'' {
				return Fault{"Octal escape sequences are not allowed in template strings.", offset + at + 1, 1}
			}
		}
		at++
	}
	return Fault{`\8 and \9 are not allowed in template strings.`, offset, len(text)}
}

func renamed(message string) string {
	switch message {
	case "Illegal numeric literal":
		return invalidToken
	case "Maximum nesting depth exceeded":
		return "Maximum call stack size exceeded"
	case "Already saw a default in switch":
		return "More than one default clause in switch statement"
	case "Illegal continue statement":
		return message + ": no surrounding iteration statement"
	case "Invalid destructuring binding target":
		return "Invalid destructuring assignment target"
	case "Invalid binding rest":
		return "`...` must be followed by an identifier in declaration contexts"
	case "Comma is not allowed here":
		return "Rest element must be last element"
	case "Invalid template literal on optional chain":
		return "Invalid tagged template on optional chain"
	case "for await is only valid with for-of":
		return "Unexpected token 'in'"
	case "Assignment to eval or arguments is not allowed in strict mode", "Catch variable may not be eval or arguments in strict mode":
		return "Unexpected eval or arguments in strict mode"
	case "Octal literals are not allowed in strict mode", "Decimals with leading zeros are not allowed in strict mode",
		"Octal escape sequences are not allowed in strict mode", "Delete of an unqualified identifier in strict mode",
		"for-in loop variable declaration may not have an initializer":
		return message + "."
	case "Async functions can only be declared at top level or inside a block.", "Generators can only be declared at top level or inside a block.":
		return strings.Replace(message, "at top", "at the top", 1)
	}
	return message
}
