package codec

import (
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

// Bytes is Buffer.from(s, e).
func (e Encoding) Bytes(s goja.String) []byte {
	data := make([]byte, e.ByteLength(s))
	return data[:e.Write(data, s)]
}

// ByteLength is Buffer.byteLength(s, e). It assumes that hex and base64 are well formed.
func (e Encoding) ByteLength(s goja.String) int {
	length := s.Length()
	switch e {
	case UTF8:
		if _, units := engine.StringUnits(s); units != nil {
			return utf8Length(units)
		}
	case UTF16LE:
		return length * 2
	case Hex:
		return length / 2
	case Base64, Base64URL:
		for padding := 0; padding < 2 && length > padding && s.CharAt(length-1) == '='; padding++ {
			length--
		}
		return length * 3 / 4
	}
	return length
}

// Write puts as many whole characters of s in target as fit, and counts the bytes.
func (e Encoding) Write(target []byte, s goja.String) int {
	ascii, units := engine.StringUnits(s)
	switch {
	case e == UTF16LE:
		count := min(s.Length(), len(target)/2)
		for i := range count {
			if units != nil {
				binary.LittleEndian.PutUint16(target[2*i:], units[i])
			} else {
				target[2*i], target[2*i+1] = ascii[i], 0
			}
		}
		return 2 * count
	case e == UTF8 && units != nil:
		_, written := WriteUTF8(target, units)
		return written
	case units != nil:
		ascii = lowBytes(units)
	}
	switch e {
	case Hex:
		return writeHex(target, ascii)
	case Base64, Base64URL:
		return writeBase64(target, ascii)
	}
	return copy(target, ascii)
}

func lowBytes(units []uint16) string {
	low := make([]byte, len(units))
	for i, unit := range units {
		low[i] = byte(unit)
	}
	return string(low)
}

// codePointAt gives U+FFFD for a lone surrogate.
func codePointAt(units []uint16, i int) (c rune, size int) {
	if c = rune(units[i]); !utf16.IsSurrogate(c) {
		return c, 1
	}
	if i+1 < len(units) {
		if c = utf16.DecodeRune(c, rune(units[i+1])); c != utf8.RuneError {
			return c, 2
		}
	}
	return utf8.RuneError, 1
}

func utf8Length(units []uint16) (length int) {
	for i := 0; i < len(units); {
		c, size := codePointAt(units, i)
		length, i = length+utf8.RuneLen(c), i+size
	}
	return length
}

// WriteUTF8 is Write that also counts the units that it has read.
func WriteUTF8(target []byte, units []uint16) (read, written int) {
	for read < len(units) && written < len(target) {
		if units[read] < utf8.RuneSelf {
			target[written] = byte(units[read])
			read, written = read+1, written+1
			continue
		}
		c, size := codePointAt(units, read)
		if written+utf8.RuneLen(c) > len(target) {
			break
		}
		read, written = read+size, written+utf8.EncodeRune(target[written:], c)
	}
	return read, written
}

// HexDigit returns the value of a hexadecimal digit, or -1.
func HexDigit(c byte) int {
	switch letter := c | 0x20; {
	case c >= '0' && c <= '9':
		return int(c - '0')
	case letter >= 'a' && letter <= 'f':
		return int(letter-'a') + 10
	}
	return -1
}

// writeHex stops at the first pair that is not a number.
func writeHex(target []byte, digits string) (written int) {
	for ; written < min(len(target), len(digits)/2); written++ {
		high, low := HexDigit(digits[2*written]), HexDigit(digits[2*written+1])
		if high < 0 || low < 0 {
			break
		}
		target[written] = byte(high<<4 | low)
	}
	return written
}

// Base64Alphabet holds the digits of standard base64.
const Base64Alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

// base64Digits holds each digit's value plus one, for both alphabets.
var base64Digits = func() (digits [256]byte) {
	for i, c := range Base64Alphabet {
		digits[c] = byte(i + 1)
	}
	digits['-'], digits['_'] = digits['+'], digits['/']
	return digits
}()

// writeBase64 skips whatever is not a digit, and stops at the first padding.
func writeBase64(target []byte, text string) (written int) {
	var pending, bits uint32
	for i := 0; i < len(text) && text[i] != '=' && written < len(target); i++ {
		digit := base64Digits[text[i]]
		if digit == 0 {
			continue
		}
		if pending, bits = pending<<6|uint32(digit-1), bits+6; bits >= 8 {
			bits -= 8
			target[written] = byte(pending >> bits)
			written++
		}
	}
	return written
}
