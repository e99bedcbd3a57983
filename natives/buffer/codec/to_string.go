package codec

import (
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// Decode is buffer.toString(e). It throws if the string would be too long.
func (e Encoding) Decode(r *realm.Realm, data []byte) goja.Value {
	if e.decodedLength(len(data)) > MaxStringLength {
		panic(r.Coded(realm.Error, "ERR_STRING_TOO_LONG", "Cannot create a string longer than %#x characters", MaxStringLength))
	}
	switch {
	case e == Hex:
		return engine.ASCIIString(hex.EncodeToString(data))
	case e == Base64:
		return engine.ASCIIString(base64.StdEncoding.EncodeToString(data))
	case e == Base64URL:
		return engine.ASCIIString(base64.RawURLEncoding.EncodeToString(data))
	case e == UTF16LE:
		units := make([]uint16, len(data)/2)
		for i := range units {
			units[i] = binary.LittleEndian.Uint16(data[2*i:])
		}
		return goja.StringFromUTF16(units)
	case IsASCII(data):
		return engine.ASCIIString(string(data))
	case e == UTF8:
		return goja.StringFromUTF16(decodeUTF8(data))
	}
	mask := byte(0xFF)
	if e == ASCII {
		mask = 0x7F
	}
	units := make([]uint16, len(data))
	for i, c := range data {
		units[i] = uint16(c & mask)
	}
	return goja.StringFromUTF16(units)
}

func (e Encoding) decodedLength(bytes int) int {
	switch e {
	case Hex:
		return bytes * 2
	case Base64, Base64URL:
		return bytes / 3 * 4
	case UTF16LE:
		return bytes / 2
	}
	return bytes
}

// IsASCII reports whether no byte has its high bit set.
func IsASCII(data []byte) bool {
	var seen uint64
	for ; len(data) >= 8; data = data[8:] {
		seen |= binary.LittleEndian.Uint64(data)
	}
	for _, c := range data {
		seen |= uint64(c)
	}
	return seen&0x8080808080808080 == 0
}

// decodeUTF8 gives one U+FFFD for each longest start of a character, where Go gives one for each byte.
func decodeUTF8(data []byte) []uint16 {
	units := make([]uint16, 0, len(data))
	for i := 0; i < len(data); {
		if data[i] < utf8.RuneSelf {
			units, i = append(units, uint16(data[i])), i+1
			continue
		}
		c, size := utf8.DecodeRune(data[i:])
		for c == utf8.RuneError && i+size < len(data) && !utf8.FullRune(data[i:i+size+1]) {
			size++
		}
		units, i = utf16.AppendRune(units, c), i+size
	}
	return units
}
