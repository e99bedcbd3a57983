// Package wasmdata makes the data section that Go's linker writes a smaller download.
package wasmdata

import (
	"bytes"
	"encoding/binary"
	"errors"

	"nodeglass/scripts/internal/wasmfile"
)

const (
	// A segment is its opening, its address, its closing, and its content.
	segmentOpening = "\x00\x41" // memory 0, i32.const
	segmentClosing = "\x0B"

	// The linker starts a segment after a few zeros, but addresses compress far worse than zeros do.
	shortestGap = 4096
)

// Shrink returns the module without the tables that only tracebacks read, and in few segments.
func Shrink(module []byte) ([]byte, error) {
	return wasmfile.RewriteSection(module, wasmfile.DataSection, func(section []byte) ([]byte, error) {
		memory, err := readSegments(section)
		if err == nil {
			err = eraseTracebackTables(memory)
		}
		return writeSegments(memory), err
	})
}

// readSegments returns the memory that a program starts with.
func readSegments(section []byte) (memory []byte, err error) {
	count, width := binary.Uvarint(section)
	rest := section[max(width, 0):]
	for range count {
		var isOpened, isClosed bool
		rest, isOpened = bytes.CutPrefix(rest, []byte(segmentOpening))
		address, width := binary.Uvarint(rest)
		rest, isClosed = bytes.CutPrefix(rest[max(width, 0):], []byte(segmentClosing))
		if !isOpened || !isClosed {
			return nil, errors.New("a data segment is not as Go's linker writes it")
		}
		var content []byte
		if content, rest, err = wasmfile.CutSized(rest); err != nil {
			return nil, err
		}
		memory = append(memory, make([]byte, max(int(address)+len(content)-len(memory), 0))...)
		copy(memory[address:], content)
	}
	return memory, nil
}

func writeSegments(memory []byte) []byte {
	var segments []byte
	var count uint64
	gap := make([]byte, shortestGap)
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		content, after, _ := bytes.Cut(rest, gap)
		segments = appendSigned(append(segments, segmentOpening...), len(memory)-len(rest))
		segments = wasmfile.AppendSized(append(segments, segmentClosing...), content)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(binary.AppendUvarint(nil, count), segments...)
}

// appendSigned writes a number that is not negative as signed LEB128.
func appendSigned(out []byte, value int) []byte {
	for ; value >= 0x40; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value))
}
