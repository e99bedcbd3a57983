//go:build !js

package encoding

import (
	"bytes"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
)

// Outside a browser there is nobody to borrow the tables from, and no download to mind.
func init() { Legacy = openWithTables }

func openWithTables(label string, fatal bool) (name string, decode Decoder) {
	tables, err := htmlindex.Get(label)
	if err != nil || label != strings.TrimSpace(label) {
		return "", nil
	}
	if name, _ = htmlindex.Name(tables); name == "replacement" {
		return "", nil
	}
	if name == "iso-8859-8-i" { // differs only in how it is displayed
		tables = charmap.ISO8859_8
	}
	if table, ok := tables.(*charmap.Charmap); ok {
		return name, singleByte(table, fatal)
	}
	decoder, held := tables.NewDecoder(), []byte(nil)
	return name, func(chunk []byte, more bool) (string, bool) {
		chunk = append(held, chunk...)
		text := make([]byte, 4*len(chunk))
		written, read, _ := decoder.Transform(text, chunk, !more) // the only error is a character cut short
		if held = slices.Clone(chunk[read:]); !more {
			decoder.Reset()
		}
		return string(text[:written]), !fatal || !bytes.Contains(text, []byte("\uFFFD"))
	}
}

// singleByte gives the C1 controls for the bytes that the table leaves out, as the Encoding Standard does.
func singleByte(table *charmap.Charmap, fatal bool) Decoder {
	return func(chunk []byte, _ bool) (string, bool) {
		text := make([]rune, len(chunk))
		for i, c := range chunk {
			if text[i] = table.DecodeByte(c); text[i] == utf8.RuneError && c < 0xA0 {
				text[i] = rune(c)
			}
		}
		return string(text), !fatal || !slices.Contains(text, utf8.RuneError)
	}
}
