package goja

import (
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja/unistring"
)

func init() {
	provide("StringUnits", func(s String) (ascii string, units []uint16) {
		narrow, wide := devirtualizeString(s)
		if wide != nil {
			return "", wide[1:]
		}
		return string(narrow), nil
	})
	provide("ASCIIString", func(ascii string) Value { return asciiString(ascii) })
	provide("NewString", hostNewString)
	provide("Text", hostText)
	provide("FromText", hostFromText)
}

// hostNewString leaves a text that is not ASCII as it is, as it may only be on its way back to Go.
func hostNewString(text string) Value {
	if unistring.ASCIILength(text) == len(text) {
		return asciiString(text)
	}
	return &importedString{s: text}
}

func hostText(v Value) string {
	ascii, wide := devirtualizeString(v.toString())
	if wide == nil {
		return string(ascii)
	}
	text := make([]byte, 0, len(wide)+len(wide)/2)
	for i := 1; i < len(wide); i++ {
		switch unit := rune(wide[i]); {
		case !utf16.IsSurrogate(unit):
			text = utf8.AppendRune(text, unit)
		case isUTF16FirstSurrogate(wide[i]) && i+1 < len(wide) && isUTF16SecondSurrogate(wide[i+1]):
			i++
			text = utf8.AppendRune(text, utf16.DecodeRune(unit, rune(wide[i])))
		default:
			text = append(text, 0xED, 0x80|byte(unit>>6)&0x3F, 0x80|byte(unit)&0x3F)
		}
	}
	return string(text)
}

func hostFromText(text string) Value {
	if unistring.ASCIILength(text) == len(text) {
		return asciiString(text)
	}
	units := append(make([]uint16, 0, len(text)+1), unistring.BOM)
	for i := 0; i < len(text); {
		c, size := utf8.DecodeRuneInString(text[i:])
		if size == 1 && text[i] == 0xED && i+2 < len(text) && text[i+1]&0xC0 == 0x80 && text[i+2]&0xC0 == 0x80 {
			units = append(units, 0xD000|uint16(text[i+1]&0x3F)<<6|uint16(text[i+2]&0x3F))
			size = 3
		} else {
			units = utf16.AppendRune(units, c)
		}
		i += size
	}
	return unicodeString(units)
}
