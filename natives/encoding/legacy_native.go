//go:build !js

package encoding

import (
	"bytes"
	"slices"

	"golang.org/x/text/encoding/htmlindex"
)

// Outside a browser there is nobody to borrow the tables from, and no download to mind.
func init() { Legacy = openWithTables }

func openWithTables(label string, fatal bool) (name string, decode Decoder) {
	tables, err := htmlindex.Get(label)
	if err != nil {
		return "", nil
	}
	if name, _ = htmlindex.Name(tables); name == "replacement" {
		return "", nil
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
