// Package ansi measures text as a terminal shows it.
package ansi

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/width"
)

var escapeSequence = sync.OnceValue(func() *regexp.Regexp {
	const (
		introducer = `[\x1b\x9b][\[\]()#;?]*`
		parameter  = `[-\w/#&.:=?%@~]`
		command    = `(?:(?:;` + parameter + `+)*|[[:alnum:]]+(?:;` + parameter + `*)*)?(?:\x07|\x1b\\|\x9c)`
		control    = `(?:\d{1,4}(?:;\d{0,4})*)?[\dA-PR-TZcf-nq-uy=><~]`
	)
	return regexp.MustCompile(introducer + "(?:" + command + "|" + control + ")")
})

// Strip removes escape sequences.
func Strip(text string) string {
	if strings.IndexByte(text, 0x1b) < 0 && !strings.Contains(text, "\u009b") {
		return text
	}
	return escapeSequence().ReplaceAllLiteralString(text, "")
}

// StripColors removes only the sequences that util.inspect writes, and is much quicker than Strip.
func StripColors(text string) string {
	var plain []byte
	for {
		before, after, found := strings.Cut(text, "\x1b[")
		if !found {
			return string(plain) + text
		}
		plain = append(plain, before...)
		rest := strings.TrimLeft(after, "0123456789")
		if digits := len(after) - len(rest); (digits == 1 || digits == 2) && strings.HasPrefix(rest, "m") {
			text = rest[1:]
		} else {
			plain, text = append(plain, "\x1b["...), after
		}
	}
}

// Width counts the columns that text takes, escape sequences aside.
func Width(text string) int { return PlainWidth(Strip(StripColors(text))) }

// PlainWidth is Width for text that has no escape sequences.
func PlainWidth(text string) int {
	columns := 0
	for _, c := range text {
		columns += runeWidth(c)
	}
	return columns
}

func runeWidth(c rune) int {
	switch {
	case c >= ' ' && c < 0x7F, c == '\u00AD':
		return 1
	case c >= 0x1F1E6 && c <= 0x1F1FF: // the letters of a flag
		return 2
	case c >= 0x1161 && c <= 0x1175, c >= 0x11A8 && c <= 0x11C2: // these join a Hangul syllable
		return 0
	}
	if kind := width.LookupRune(c).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	if unicode.In(c, unicode.Cc, unicode.Cf, unicode.Me, unicode.Mn) {
		return 0
	}
	return 1
}
