package goja

import (
	"math"
	"unsafe"
)

// Go allocates whenever a number above 255 becomes a Value. Here the common integers come from a
// table, and other numbers are allocated sixteen at a time.
const (
	smallIntCount = 1 << 14
	lowestSmall   = -1 << 8
	slabSize      = 16
)

var (
	smallInts = func() (table [smallIntCount]int64) {
		for i := range table {
			table[i] = int64(i) + lowestSmall
		}
		return table
	}()

	intKind   = goTypeOf(valueInt(0))
	floatKind = goTypeOf(valueFloat(0))
)

// numberSlab is the part of a vm that holds room for its next numbers.
type numberSlab struct {
	slab     *[slabSize]int64
	slabFree uint
}

func goTypeOf(v Value) unsafe.Pointer { return (*words)(unsafe.Pointer(&v)).kind }

func valueAt(kind unsafe.Pointer, number *int64) Value {
	return *(*Value)(unsafe.Pointer(&words{kind, unsafe.Pointer(number)}))
}

func (s *numberSlab) box(kind unsafe.Pointer, bits int64) Value {
	if s.slabFree == 0 {
		s.slab, s.slabFree = new([slabSize]int64), slabSize
	}
	s.slabFree--
	cell := &s.slab[s.slabFree%slabSize]
	*cell = bits
	return valueAt(kind, cell)
}

func isSmallInt(i int64) bool { return uint64(i-lowestSmall) < smallIntCount }

func smallInt(i int64) Value { return valueAt(intKind, &smallInts[(i-lowestSmall)&(smallIntCount-1)]) }

func (s *numberSlab) boxInt(i int64) Value {
	switch {
	case isSmallInt(i):
		return smallInt(i)
	case i < -maxInt || i > maxInt:
		return s.boxFloat(float64(i))
	}
	return s.box(intKind, i)
}

func (s *numberSlab) boxFloat(f float64) Value {
	if f == math.Trunc(f) && f >= -maxInt && f <= maxInt && (f != 0 || !math.Signbit(f)) {
		return s.boxInt(int64(f))
	}
	if f != f || f == 0 || f-f != 0 { // goja compares these by identity
		return floatToValue(f)
	}
	return s.box(floatKind, int64(math.Float64bits(f)))
}

// characters holds the strings of one ASCII character.
var characters = func() (table [128]Value) {
	var all [len(table)]byte
	for c := range all {
		all[c] = byte(c)
	}
	text := string(all[:])
	for c := range table {
		table[c] = asciiString(text[c : c+1])
	}
	return table
}()
