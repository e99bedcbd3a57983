package wasmtune

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// headerStart is the magic number of a runtime.pcHeader, with the sizes that it has in WebAssembly.
const headerStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Offsets in runtime.moduledata, of a slice or a pointer.
const (
	moduleNames    = 8
	moduleUnits    = 32
	moduleFiles    = 56
	moduleTables   = 80
	moduleRecords  = 104
	moduleIndex    = 128
	moduleBuckets  = 152
	moduleText     = 176
	moduleData     = 320
	moduleTableEnd = 328
)

// An entry of the index is a function's number and the offset of its record. The last only marks the end.
const entrySize = 8

// The runtime finds an address in the index through buckets. Go's are so narrow that they fill a third of the memory.
const (
	bucketSize        = 20
	oldBucketBits     = 12
	bucketBits        = placeBits + 2
	functionsInBucket = 1 << (bucketBits - placeBits)
)

var littleEndian = binary.LittleEndian

// A functionTable is what Go's runtime/symtab.go reads. Its parts lie end to end in the memory.
type functionTable struct {
	memory, module []byte
	records        []*record
	index          []byte
	tables, data   []byte
	// dataOffsets has, in order, where each item of data starts, and where the last ends.
	dataOffsets []uint32
}

func readFunctionTable(memory []byte) (*functionTable, error) {
	t := &functionTable{memory: memory, module: findModuleData(memory)}
	if t.module == nil {
		return nil, errors.New("the module has no table of functions")
	}
	t.tables, t.data = memory[t.word(moduleTables):], memory[t.word(moduleData):t.word(moduleBuckets)]
	t.index = memory[t.word(moduleIndex):][:t.word(moduleIndex+8)*entrySize]
	t.dataOffsets = []uint32{uint32(len(t.data))}
	for entry := range slices.Chunk(t.index[:len(t.index)-entrySize], entrySize) {
		r := &record{bytes: memory[t.word(moduleRecords)+int64(littleEndian.Uint32(entry[4:])):]}
		name, _, _ := bytes.Cut(memory[t.word(moduleNames)+int64(r.field(funcName)):], []byte{0})
		r.name, r.deferReturn = string(name), int64(r.field(funcDeferReturn))
		r.address = t.word(moduleText) + int64(littleEndian.Uint32(entry))<<placeBits
		for kind := range int(r.bytes[funcDataCount]) {
			t.dataOffsets = append(t.dataOffsets, r.data(kind))
		}
		t.records = append(t.records, r)
	}
	slices.Sort(t.dataOffsets)
	t.dataOffsets = slices.Compact(t.dataOffsets)
	return t, nil
}

// findModuleData returns the memory from the runtime.moduledata on, which starts by pointing to the pcHeader.
func findModuleData(memory []byte) []byte {
	const namesOffset = 32 // in a pcHeader
	header := bytes.Index(memory, []byte(headerStart))
	if header < 0 {
		return nil
	}
	names := uint64(header) + littleEndian.Uint64(memory[header+namesOffset:])
	module := bytes.Index(memory, littleEndian.AppendUint64(littleEndian.AppendUint64(nil, uint64(header)), names))
	if module < 0 {
		return nil
	}
	return memory[module:]
}

func (t *functionTable) word(field int) int64 { return int64(littleEndian.Uint64(t.module[field:])) }

func (t *functionTable) indexOf(name string) int {
	return slices.IndexFunc(t.records, func(r *record) bool { return r.name == name })
}

func (t *functionTable) dataAt(offset uint32) []byte {
	i, _ := slices.BinarySearch(t.dataOffsets, offset)
	return t.data[offset:t.dataOffsets[i+1]]
}

// widenBuckets changes runtime.findfunc to suit the buckets that write makes.
func widenBuckets(findfunc *function) error {
	for i := range findfunc.code {
		if startsWith(findfunc.code[i:], with(opI64Const, oldBucketBits), plain(opI64ShiftDown)) {
			findfunc.code[i].value = bucketBits
			return nil
		}
	}
	return errors.New("runtime.findfunc is not as expected")
}

// A pool holds items end to end, which records share and refer to by their offsets.
type pool struct {
	bytes   []byte
	offsets map[string]uint32
}

// newPool leaves offset 0 unused, as that means "none" for a name or a table.
func newPool() *pool { return &pool{[]byte{0}, map[string]uint32{}} }

func (p *pool) add(item []byte) uint32 {
	offset, isThere := p.offsets[string(item)]
	if !isThere {
		offset = uint32(len(p.bytes))
		p.bytes, p.offsets[string(item)] = append(p.bytes, item...), offset
	}
	return offset
}

type pools struct{ names, tables, data *pool }

// write replaces the table in the memory with one for the records as they are now.
func (t *functionTable) write() {
	to := &pools{newPool(), newPool(), newPool()}
	index := slices.Clone(t.index)
	var records, buckets []byte
	for i, r := range t.records {
		littleEndian.PutUint32(index[i*entrySize+4:], uint32(len(records)))
		records = append(records, t.encodeRecord(r, to)...)
		if i%functionsInBucket == 0 {
			buckets = append(littleEndian.AppendUint32(buckets, uint32(i)), make([]byte, bucketSize-4)...)
		}
	}

	next := int(t.word(moduleNames))
	clear(t.memory[next:min(int(t.word(moduleTableEnd)), len(t.memory))])
	put := func(field int, part []byte, sizes ...int) {
		next += -next & (recordAlignment - 1)
		for i, word := range append([]int{next}, sizes...) {
			littleEndian.PutUint64(t.module[field+8*i:], uint64(word))
		}
		next += copy(t.memory[next:], part)
	}
	putSlice := func(field int, part []byte, itemSize int) { put(field, part, len(part)/itemSize, len(part)/itemSize) }
	putSlice(moduleNames, to.names.bytes, 1)
	putSlice(moduleUnits, nil, 1)
	putSlice(moduleFiles, nil, 1)
	putSlice(moduleTables, to.tables.bytes, 1)
	putSlice(moduleRecords, records, 1)
	putSlice(moduleIndex, index, entrySize)
	put(moduleData, to.data.bytes)
	put(moduleBuckets, buckets)
}
