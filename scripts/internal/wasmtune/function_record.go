package wasmtune

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"
)

// Offsets in runtime._func, which ends with the offsets of its tables by place, then those of its data.
const (
	funcName        = 4
	funcArguments   = 8
	funcDeferReturn = 12
	funcFrameSizes  = 16
	funcTableCount  = 28
	funcID          = 40
	funcDataCount   = 43
	funcSize        = 44
)

// Numbers from internal/abi.
const (
	tableStackMaps, tableInlining = 1, 2
	dataInlining, dataOpenDefers  = 3, 4
	wrapperID                     = 23
	noData                        = math.MaxUint32
)

// The size of a runtime.inlinedCall, and where it says which place called it.
const inlinedCallSize, inlinedCallParent = 16, 8

// recordAlignment makes the offsets of records regular, so that they compress.
const recordAlignment = 64

// A record is what the runtime knows of a function.
type record struct {
	bytes       []byte
	name        string
	address     int64
	deferReturn int64
	// oldPlaces has, by its new number, the number that Go gave each place.
	oldPlaces []int64
}

func (r *record) field(offset int) uint32 { return littleEndian.Uint32(r.bytes[offset:]) }

func (r *record) table(kind int) uint32 {
	if kind >= int(r.field(funcTableCount)) {
		return 0
	}
	return r.field(funcSize + 4*kind)
}

func (r *record) data(kind int) uint32 {
	if kind >= int(r.bytes[funcDataCount]) {
		return noData
	}
	return r.field(funcSize + 4*(int(r.field(funcTableCount))+kind))
}

// shortName returns as much of a name as the runtime acts on. It takes a method's name apart for a panic's message.
func shortName(name string) string {
	switch {
	case name == "reflect.makeFuncStub", name == "reflect.methodValueCall":
		return name
	case strings.HasPrefix(name, "runtime."):
		return "runtime.(*unnamed).function"
	}
	return "go.(*unnamed).function"
}

// encodeRecord returns a record with only what the collector, stack growth, defer and recover read.
func (t *functionTable) encodeRecord(r *record, to *pools) []byte {
	// The runtime looks a return address up at the place before it, except for the size of the frame.
	byPlace := func(shift int, valueAt func(oldPlace int64) int64) uint32 {
		values := []int64{valueAt(entryPlace)}
		for _, old := range r.oldPlaces[min(1+shift, len(r.oldPlaces)):] {
			values = append(values, valueAt(old-int64(shift)))
		}
		return to.tables.add(encodeValues(values))
	}
	lookUp := func(offset uint32) func(int64) int64 {
		return func(place int64) int64 { return t.valueAt(offset, place) }
	}
	tables := []uint32{0, byPlace(1, lookUp(r.table(tableStackMaps)))}
	data := slices.Repeat([]uint32{noData}, dataOpenDefers+1)
	for kind := range data {
		if offset := r.data(kind); offset != noData && kind != dataInlining {
			data[kind] = to.data.add(t.dataAt(offset))
		}
	}
	// recover skips wrappers, but not what has been inlined into them. One nameless call stands for all of that.
	isInlined := func(place int64) bool { return t.isInInlinedFunction(r, place) }
	if r.bytes[funcID] == wrapperID && slices.ContainsFunc(r.oldPlaces, func(old int64) bool { return isInlined(old - 1) }) {
		data[dataInlining] = to.data.add(make([]byte, inlinedCallSize))
		tables = append(tables, byPlace(1, func(place int64) int64 {
			if place != entryPlace && isInlined(place) {
				return 0
			}
			return -1
		}))
	}
	for len(data) > 0 && data[len(data)-1] == noData {
		data = data[:len(data)-1]
	}

	out := make([]byte, funcSize)
	copy(out, r.bytes[:funcName])
	copy(out[funcID:], r.bytes[funcID:funcDataCount])
	out[funcDataCount] = byte(len(data))
	littleEndian.PutUint32(out[funcName:], to.names.add([]byte(shortName(r.name)+"\x00")))
	littleEndian.PutUint32(out[funcArguments:], r.field(funcArguments))
	littleEndian.PutUint32(out[funcDeferReturn:], uint32(r.deferReturn))
	littleEndian.PutUint32(out[funcFrameSizes:], byPlace(0, lookUp(r.field(funcFrameSizes))))
	littleEndian.PutUint32(out[funcTableCount:], uint32(len(tables)))
	for _, offset := range append(tables, data...) {
		out = littleEndian.AppendUint32(out, offset)
	}
	return append(out, make([]byte, -len(out)&(recordAlignment-1))...)
}

// isInInlinedFunction reports whether a place is in a function, other than a wrapper, that was inlined there.
func (t *functionTable) isInInlinedFunction(r *record, place int64) bool {
	for r.data(dataInlining) != noData {
		index := t.valueAt(r.table(tableInlining), place)
		if index < 0 {
			break
		}
		call := t.dataAt(r.data(dataInlining))[index*inlinedCallSize:]
		if call[0] != wrapperID {
			return true
		}
		place = int64(littleEndian.Uint32(call[inlinedCallParent:]))
	}
	return false
}

// valueAt reads a table by place: pairs of a change of the value, from -1, and the number of places that have it.
func (t *functionTable) valueAt(offset uint32, place int64) int64 {
	value := int64(-1)
	if offset == 0 {
		return value
	}
	for r, end := (&reader{rest: t.tables[offset:]}), int64(0); end <= place; end += r.unsigned() {
		change := r.unsigned()
		if change == 0 && end > 0 {
			break
		}
		value += change>>1 ^ -(change & 1)
	}
	return value
}

// encodeValues is the opposite of valueAt. The last value is for all further places, so that more tables are alike.
func encodeValues(values []int64) (out []byte) {
	for previous := int64(-1); len(values) > 0; {
		value := values[0]
		count := slices.IndexFunc(values, func(other int64) bool { return other != value })
		out = binary.AppendVarint(out, value-previous)
		if count < 0 {
			break
		}
		out, previous, values = appendUnsigned(out, int64(count)), value, values[count:]
	}
	return appendUnsigned(out, 1<<placeBits)
}
