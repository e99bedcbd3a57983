package goja

import (
	"bytes"
	"math"
	"slices"
	"strings"
)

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

// formatInRadix writes a finite number in a radix other than 10. The language leaves the last digits
// open; these are V8's, which stops once the digits tell the number from its neighbours.
func formatInRadix(number float64, radix int) string {
	const symbols = "0123456789abcdefghijklmnopqrstuvwxyz"
	if number < 0 {
		return "-" + formatInRadix(-number, radix)
	}
	base := float64(radix)
	whole, fraction := math.Modf(number)
	var decimals []byte
	for margin := max((math.Nextafter(number, math.Inf(1))-number)/2, math.SmallestNonzeroFloat64); fraction >= margin; {
		var digit float64
		digit, fraction = math.Modf(fraction * base)
		decimals, margin = append(decimals, symbols[int(digit)]), margin*base
		if (fraction > 0.5 || fraction == 0.5 && int(digit)%2 == 1) && fraction+margin > 1 {
			if decimals = bytes.TrimRight(decimals, symbols[radix-1:radix]); len(decimals) == 0 {
				whole++
			} else {
				last := &decimals[len(decimals)-1]
				*last = symbols[strings.IndexByte(symbols, *last)+1]
			}
			break
		}
	}
	var text []byte
	for ; whole/base >= 1<<53; whole /= base {
		text = append(text, '0')
	}
	for more := true; more; more = whole > 0 {
		digit := math.Mod(whole, base)
		text, whole = append(text, symbols[int(digit)]), (whole-digit)/base
	}
	if slices.Reverse(text); len(decimals) > 0 {
		text = append(append(text, '.'), decimals...)
	}
	return string(text)
}
