// Package wasmfile reads and writes the outer structure of a WebAssembly module.
package wasmfile

import (
	"encoding/binary"
	"errors"
	"slices"
)

// The ids of sections.
const (
	CodeSection = 10
	DataSection = 11
)

// ErrTruncated is for a module that says it holds more than it does.
var ErrTruncated = errors.New("the module ends too soon")

// RewriteSection returns the module with the content of one section replaced.
func RewriteSection(module []byte, id byte, rewrite func(content []byte) ([]byte, error)) ([]byte, error) {
	const headerSize = 8
	if len(module) < headerSize {
		return nil, ErrTruncated
	}
	out := slices.Clone(module[:headerSize])
	for sections := module[headerSize:]; len(sections) > 0; {
		content, rest, err := CutSized(sections[1:])
		if err == nil && sections[0] == id {
			content, err = rewrite(content)
		}
		if err != nil {
			return nil, err
		}
		out, sections = AppendSized(append(out, sections[0]), content), rest
	}
	return out, nil
}

// CutSized splits off some content that is preceded by its length.
func CutSized(bytes []byte) (content, rest []byte, err error) {
	size, width := binary.Uvarint(bytes)
	if width <= 0 || size > uint64(len(bytes)-width) {
		return nil, nil, ErrTruncated
	}
	return bytes[width:][:size], bytes[width:][size:], nil
}

// AppendSized is the opposite of CutSized.
func AppendSized(out, content []byte) []byte {
	return append(binary.AppendUvarint(out, uint64(len(content))), content...)
}
