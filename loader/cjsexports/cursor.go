package cjsexports

import (
	"strings"

	"nodeglass/loader/engine"
)

// A cursor matches tokens against patterns.
type cursor struct {
	rest []engine.Token
	// captured is the value of the last NAME or STRING that was skipped.
	captured string
}

// skip moves past the tokens of a pattern if they all come next. In a pattern, spaces separate
// the tokens, NAME and STRING stand for any of their kind, and a trailing ? makes one optional.
func (c *cursor) skip(pattern string) bool {
	next := *c
	for wanted := range strings.SplitSeq(pattern, " ") {
		wanted, optional := strings.CutSuffix(wanted, "?")
		if !next.skipToken(wanted) && !optional {
			return false
		}
	}
	*c = next
	return true
}

func (c *cursor) skipToken(wanted string) bool {
	if len(c.rest) == 0 {
		return false
	}
	token, isString := c.rest[0], c.startsWith('"') || c.startsWith('\'')
	switch {
	case wanted == "STRING" && isString, wanted == "NAME" && !isString && token.Value != "":
		c.captured = token.Value
	case wanted != token.Text:
		return false
	}
	c.rest = c.rest[1:]
	return true
}

func (c *cursor) startsWith(char byte) bool {
	return len(c.rest) > 0 && c.rest[0].Text != "" && c.rest[0].Text[0] == char
}
