package parser

import "github.com/dop251/goja/token"

// Token is a token as written. Value is the meaning of a name or a string, and "" for all else.
type Token = struct{ Text, Value string }

// Tokenize splits a script into tokens without parsing it, so a regular expression is told from a
// division by what precedes it. The text of a template is left out, and errors are passed over.
func Tokenize(src string) (tokens []Token) {
	self := newParser("", src)
	self.openScope()
	// For each open bracket: whether a slash after its end divides, and whether a template resumes there.
	type bracket struct{ endsOperand, inTemplate bool }
	var open []bracket
	previous, afterOperand := token.SEMICOLON, false
	for self.next(); self.token != token.EOF; self.next() {
		start, endsOperand, inTemplate := int(self.idx)-self.base, false, false
		var value string
		switch self.token {
		case token.LEFT_PARENTHESIS:
			open = append(open, bracket{endsOperand: previous != token.IF && previous != token.WHILE && previous != token.FOR})
		case token.LEFT_BRACKET:
			open = append(open, bracket{endsOperand: true})
		case token.LEFT_BRACE:
			open = append(open, bracket{endsOperand: !afterOperand && !startsBlock(previous)})
		case token.RIGHT_PARENTHESIS, token.RIGHT_BRACKET, token.RIGHT_BRACE:
			if last := len(open) - 1; last >= 0 {
				endsOperand, inTemplate, open = open[last].endsOperand, open[last].inTemplate, open[:last]
			}
		case token.BACKTICK:
			inTemplate = true
		case token.SLASH, token.QUOTIENT_ASSIGN:
			if endsOperand = !afterOperand; endsOperand {
				self.scanString(start, false)
			}
		case token.NUMBER, token.INCREMENT, token.DECREMENT, token.PRIVATE_IDENTIFIER:
			endsOperand = true
		case token.STRING, token.IDENTIFIER, token.THIS, token.BOOLEAN, token.NULL:
			value, endsOperand = self.parsedLiteral.String(), true
		default:
			if token.IsId(self.token) {
				value, endsOperand = self.literal, previous == token.PERIOD
			}
		}
		tokens = append(tokens, Token{src[start:self.chrOffset], value})
		if inTemplate {
			if _, _, endsOperand, _, _ = self.parseTemplateCharacters(); !endsOperand {
				open = append(open, bracket{inTemplate: true})
				tokens = append(tokens, Token{Text: "{"})
			}
		}
		previous, afterOperand, self.errors = self.token, endsOperand, nil
	}
	return tokens
}

// startsBlock reports whether a brace after this token opens a block rather than an object.
func startsBlock(previous token.Token) bool {
	switch previous {
	case token.SEMICOLON, token.LEFT_BRACE, token.RIGHT_BRACE, token.RIGHT_PARENTHESIS, token.ARROW,
		token.ELSE, token.TRY, token.FINALLY, token.DO:
		return true
	}
	return false
}
