// Package percent is percent-encoding.
package percent

import (
	"strings"

	"nodeglass/natives/buffer/codec"
)

// Set names the printable ASCII characters to encode. All other bytes are always encoded.
type Set string

// The sets of the URL Standard.
const (
	Controls     Set = ""
	Fragment     Set = " \"<>`"
	Query        Set = " \"#<>"
	SpecialQuery     = Query + "'"
	Path             = Query + "?^`{}"
	Userinfo         = Path + `/:;=@[\]|`
	Component        = Userinfo + "$%&+,"
	Form             = Component + "!'()~"
)

func (set Set) has(c byte) bool {
	letter := c | 0x20
	return (letter < 'a' || letter > 'z') && (c < ' ' || c > '~' || strings.IndexByte(string(set), c) >= 0)
}

// Encode escapes the bytes of text that are in the set.
func (set Set) Encode(text string) string {
	const digits = "0123456789ABCDEF"
	var encoded []byte
	copied := 0
	for i := range len(text) {
		if c := text[i]; set.has(c) {
			encoded, copied = append(append(encoded, text[copied:i]...), '%', digits[c>>4], digits[c&15]), i+1
		}
	}
	if encoded == nil {
		return text
	}
	return string(append(encoded, text[copied:]...))
}

// Decode leaves a percent sign that starts no escape as it is. The result need not be UTF-8.
func Decode(text string) []byte {
	decoded := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if high, low := codec.HexDigit(text[i+1]), codec.HexDigit(text[i+2]); high >= 0 && low >= 0 {
				c, i = byte(high<<4|low), i+2
			}
		}
		decoded = append(decoded, c)
	}
	return decoded
}
