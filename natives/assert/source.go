package assert

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// sourceOfCall returns the running call as it is written, as far as its first line goes.
func (a *assertion) sourceOfCall() string {
	site, ok := a.callSite()
	units := utf16.Encode([]rune(site.SourceLine))
	if !ok || site.Start > len(units) {
		return ""
	}
	before, after := string(utf16.Decode(units[:site.Start])), string(utf16.Decode(units[site.Start:]))
	return escapeControls(before[calleeStart(before):] + after[:callEnd(after)])
}

// callSite works even if the program has turned stack traces off.
func (a *assertion) callSite() (site engine.Location, ok bool) {
	class := a.Intrinsic("Error")
	limit := realm.Get(class, "stackTraceLimit")
	if class.Set("stackTraceLimit", 1) == nil { // unless Error is frozen
		defer a.Set(class, "stackTraceLimit", limit)
	}
	return engine.ErrorSite(a.NewError(realm.Error, ""))
}

func isNamePart(c rune) bool {
	return c == '_' || c == '$' || unicode.IsLetter(c) || unicode.IsDigit(c)
}

// calleeStart goes back over `assert.` or `assert['ok']`: a call's position is past those.
func calleeStart(before string) int {
	start := len(before)
	for rest := before; ; {
		rest = strings.TrimRight(rest, " \t")
		switch {
		case strings.HasSuffix(rest, "."):
			rest = strings.TrimRight(strings.TrimSuffix(rest[:len(rest)-1], "?"), " \t")
		case strings.HasSuffix(rest, "]") && strings.Contains(rest, "["):
			rest = rest[:strings.LastIndex(rest, "[")]
		default:
			return start
		}
		if outer := strings.TrimRightFunc(rest, isNamePart); outer != rest {
			rest, start = outer, len(outer)
		}
	}
}

// callEnd finds the end of the first parentheses, or of the statement.
func callEnd(code string) int {
	depth := 0
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case c == '(':
			depth++
		case c == ')' && depth == 1:
			return i + 1
		case c == ')':
			depth--
		case c == ';' && depth == 0:
			return i
		case c == '"', c == '\'', c == '`', c == '/' && startsRegExp(code[:i]):
			for i++; i < len(code) && code[i] != c; i++ {
				if code[i] == '\\' {
					i++
				}
			}
		}
	}
	return len(code)
}

// startsRegExp reports whether a slash after this code is no division.
func startsRegExp(before string) bool {
	before = strings.TrimRight(before, " \t")
	return before == "" || strings.IndexByte("(,=:[!&|?{>", before[len(before)-1]) >= 0
}

func escapeControls(code string) string {
	var escaped strings.Builder
	for _, c := range code {
		switch {
		case c == '\b':
			escaped.WriteString(`\b`)
		case c == '\f':
			escaped.WriteString(`\f`)
		case c < ' ' && c != '\t':
			fmt.Fprintf(&escaped, `\u%04x`, c)
		default:
			escaped.WriteRune(c)
		}
	}
	return escaped.String()
}
