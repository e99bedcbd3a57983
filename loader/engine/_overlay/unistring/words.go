package unistring

import (
	"unicode/utf8"
	"unsafe"
)

// WordSize is how many bytes WordAt reads.
const WordSize = 8

// WordAt returns the bytes of s from i on, which the caller knows to be there.
func WordAt(s string, i int) uint64 {
	return *(*uint64)(unsafe.Add(unsafe.Pointer(unsafe.StringData(s)), i))
}

// ASCIILength counts the bytes of s before the first that is not ASCII.
func ASCIILength(s string) int {
	i := 0
	for i+WordSize <= len(s) && WordAt(s, i)&0x8080808080808080 == 0 {
		i += WordSize
	}
	for i < len(s) && s[i] < utf8.RuneSelf {
		i++
	}
	return i
}
