package wasmtune

import "bytes"

const (
	// A segment is its opening, its address, its closing, and its content.
	segmentOpening = "\x00\x41" // memory 0, i32.const
	segmentClosing = "\x0B"

	// The linker starts a segment after a few zeros, but addresses compress far worse than zeros do.
	shortestGap = 4096
)

// segments returns the memory that a program starts with.
func (r *reader) segments() (memory []byte) {
	for count := r.unsigned(); count > 0 && r.err == nil; count-- {
		opening, address, closing, content := r.take(int64(len(segmentOpening))), int(r.signed()), r.take(1), r.sized()
		if string(opening) != segmentOpening || string(closing) != segmentClosing || address < 0 {
			r.fail("a data segment is not as Go's linker writes it")
			return nil
		}
		memory = append(memory, make([]byte, max(address+len(content)-len(memory), 0))...)
		copy(memory[address:], content)
	}
	return memory
}

func writeSegments(memory []byte) []byte {
	var segments []byte
	var count int64
	gap := make([]byte, shortestGap)
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		content, after, _ := bytes.Cut(rest, gap)
		segments = appendSigned(append(segments, segmentOpening...), int64(len(memory)-len(rest)))
		segments = appendSized(append(segments, segmentClosing...), content)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(appendUnsigned(nil, count), segments...)
}
