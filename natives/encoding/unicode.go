package encoding

import (
	"slices"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
)

// unicodeName gives "" for a label of any other encoding.
func unicodeName(label string) string {
	switch label {
	case "utf-8", "utf8", "unicode-1-1-utf-8", "unicode11utf8", "unicode20utf8", "x-unicode20utf8":
		return "utf-8"
	case "utf-16le", "utf-16", "ucs-2", "unicode", "unicodefeff", "csunicode", "iso-10646-ucs-2":
		return "utf-16le"
	case "utf-16be", "unicodefffe":
		return "utf-16be"
	}
	return ""
}

type unicodeDecoder struct {
	*realm.Realm
	name           string
	fatal, keepBOM bool
	// held is the start of a character that the last chunk ended in.
	held    []byte
	started bool
}

// decode gives nil for invalid data, if that is fatal.
func (d *unicodeDecoder) decode(chunk []byte, more bool) goja.Value {
	if len(d.held) > 0 {
		chunk = append(d.held, chunk...)
	}
	convert := d.fromUTF16
	if d.name == "utf-8" {
		convert = d.fromUTF8
	}
	text, unfinished, valid := convert(chunk, more)
	if d.fatal && !valid {
		d.held, d.started = nil, false
		return nil
	}
	atStart := !d.started
	d.held, d.started = slices.Clone(chunk[len(chunk)-unfinished:]), more && (d.started || text.Length() > 0)
	if atStart && !d.keepBOM && text.Length() > 0 && text.CharAt(0) == 0xFEFF {
		return text.Substring(1, text.Length())
	}
	return text
}

func (d *unicodeDecoder) fromUTF8(data []byte, more bool) (text goja.String, unfinished int, valid bool) {
	for size := 1; more && size <= min(len(data), utf8.UTFMax-1); size++ {
		if !utf8.FullRune(data[len(data)-size:]) {
			unfinished = size
		}
	}
	data = data[:len(data)-unfinished]
	return codec.UTF8.Decode(d.Realm, data).(goja.String), unfinished, !d.fatal || utf8.Valid(data)
}

func (d *unicodeDecoder) fromUTF16(data []byte, more bool) (text goja.String, unfinished int, valid bool) {
	high, low := 1, 0
	if d.name == "utf-16be" {
		high, low = 0, 1
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = uint16(data[2*i+high])<<8 | uint16(data[2*i+low])
	}
	if last := len(units) - 1; last >= 0 && units[last]&0xFC00 == 0xD800 {
		units = units[:last]
	}
	unfinished = len(data) - 2*len(units)
	wellFormed := utf16.Encode(utf16.Decode(units))
	if !more && unfinished > 0 {
		wellFormed, unfinished = append(wellFormed, utf8.RuneError), 0
	}
	return goja.StringFromUTF16(wellFormed), unfinished, slices.Equal(units, wellFormed)
}
