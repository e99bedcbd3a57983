package file

import "strings"

// Shift moves the start of the file: every line by lines, and the first line's columns by columns.
func (fl *File) Shift(lines, columns int) {
	fl.lineShift, fl.columnShift = lines, columns
}

// Locate returns the line and the UTF-16 column of a byte offset, both counted from 1.
func (fl *File) Locate(offset int) (line, column int) {
	offset = min(max(offset, 0), len(fl.src))
	at := fl.Position(offset)
	column = UTF16Len(fl.src[offset-at.Column+1:offset]) + 1
	if at.Line == 1 {
		column += fl.columnShift
	}
	return at.Line + fl.lineShift, column
}

// LineAround returns the line that holds a byte offset, split there, without its terminator.
func (fl *File) LineAround(offset int) (before, after string) {
	offset = min(max(offset, 0), len(fl.src))
	before, after = fl.src[offset-fl.Position(offset).Column+1:offset], fl.src[offset:]
	if end := strings.IndexAny(after, "\r\n\u2028\u2029"); end >= 0 {
		after = after[:end]
	}
	return before, after
}

// UTF16Len returns the length that s has in JavaScript.
func UTF16Len(s string) (length int) {
	for _, r := range s {
		length++
		if r > 0xFFFF {
			length++
		}
	}
	return length
}
