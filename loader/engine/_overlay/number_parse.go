package goja

import "strings"

// floatPrefix returns the longest start of text that parseFloat could take for a number.
func floatPrefix(text string) string {
	skip := func(at int, chars string, most int) int {
		for ; most > 0 && at < len(text) && strings.IndexByte(chars, text[at]) >= 0; most-- {
			at++
		}
		return at
	}
	skipDigits := func(at int) int { return skip(at, "0123456789", len(text)) }
	end := skip(0, "+-", 1)
	if strings.HasPrefix(text[end:], "Infinity") {
		return text[:end+len("Infinity")]
	}
	end = skipDigits(skip(skipDigits(end), ".", 1))
	if marker := skip(end, "eE", 1); marker > end {
		if exponent := skip(marker, "+-", 1); skipDigits(exponent) > exponent {
			end = skipDigits(exponent)
		}
	}
	return text[:end]
}
