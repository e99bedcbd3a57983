package parser

import (
	"strings"
	"unicode/utf8"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

// These pass over runs of plain ASCII without decoding each character.

func (self *_parser) seek(offset int) {
	self.offset = offset
	self.read()
}

// scanPlainIdentifier reads a name that has only ASCII and no escapes, or else reads nothing.
func (self *_parser) scanPlainIdentifier() (name string, ok bool) {
	start, end := self.chrOffset, self.chrOffset
	for ; end < len(self.str); end++ {
		c := self.str[end]
		if c >= utf8.RuneSelf || c == '\\' {
			return "", false
		}
		if (c|0x20)-'a' > 'z'-'a' && c-'0' > 9 && c != '_' && c != '$' {
			break
		}
	}
	self.seek(end)
	return self.str[start:end], true
}

func (self *_parser) skipSpaces() {
	end := self.offset
	for end < len(self.str) && self.str[end] == ' ' {
		end++
	}
	self.seek(end)
}

// skipPlainComment passes over the start of a comment, up to anything that might end it or its line.
func (self *_parser) skipPlainComment() {
	end := self.chrOffset
	for end < len(self.str) && self.str[end] >= ' ' && self.str[end] < utf8.RuneSelf && self.str[end] != '*' {
		end++
	}
	self.seek(end)
}

// skipToCommentEnd stops at the star of "*/", if there is one.
func (self *_parser) skipToCommentEnd() {
	if length := strings.Index(self.str[self.chrOffset:], "*/"); length > 0 {
		self.seek(self.chrOffset + length)
	}
}

// endsExpression reports whether an operand is all there is to an expression, given the token after it.
func endsExpression(next byte) bool {
	return next == ',' || next == ')' || next == ';' || next == ']'
}

// parseLoneOperand spares the commonest expressions the descent through every level of precedence.
func (self *_parser) parseLoneOperand() ast.Expression {
	if self.chr < utf8.RuneSelf && endsExpression(byte(self.chr)) &&
		(self.token == token.IDENTIFIER || self.token == token.STRING || self.token == token.NUMBER) {
		return self.parsePrimaryExpression()
	}
	return nil
}
