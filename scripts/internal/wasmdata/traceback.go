package wasmdata

import (
	"bytes"
	"encoding/binary"
	"errors"
	"go/version"
	"maps"
	"math"
	"runtime"
	"slices"
)

// knowsToolchain reports whether this is the release of Go whose runtime/symtab.go is described here.
// What any other has built keeps its tables: it is larger, but sure to work.
func knowsToolchain() bool { return version.Lang(runtime.Version()) == "go1.26" }

// headerStart is the magic number of a pcHeader, with the sizes that it has in WebAssembly.
const headerStart = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// Offsets in runtime.moduledata, of a slice or a pointer.
const (
	moduleNames     = 8
	modulePCTables  = 80
	moduleFunctions = 104
	moduleIndex     = 128
	moduleFuncdata  = 320
)

// Offsets in runtime._func, which ends with the offsets of its PC tables, then those of its funcdata.
const (
	funcName          = 4
	funcStackTable    = 16
	funcFileTable     = 20
	funcLineTable     = 24
	funcTableCount    = 28
	funcUnit          = 32
	funcStartLine     = 36
	funcID            = 40
	funcFuncdataCount = 43
	funcSize          = 44
)

// Numbers from internal/abi.
const (
	tableUnsafePoints, tableInlining, tableLiveArguments = 0, 2, 3
	dataInlining, dataArguments, dataLiveArguments       = 3, 5, 6
	wrapperID                                            = 23
)

var littleEndian = binary.LittleEndian

// eraseTracebackTables zeroes what only says where a frame is in the source, and what its arguments were.
// A traceback still names each function that was not inlined. All that the collector, stack growth,
// defer and recover read stays where it is.
func eraseTracebackTables(memory []byte) error {
	if !knowsToolchain() {
		return nil
	}
	module := findModule(memory)
	if module == nil {
		return errors.New("the module has no function table")
	}
	pointer := func(field int) []byte { return memory[littleEndian.Uint64(module[field:]):] }
	slice := func(field, itemSize int) []byte {
		return pointer(field)[:int(littleEndian.Uint64(module[field+8:]))*itemSize]
	}
	names := newPool(slice(moduleNames, 1), 0)
	tables := newPool(slice(modulePCTables, 1), 0)
	funcdata := newPool(pointer(moduleFuncdata), math.MaxUint32)
	// Inlined functions have names too, which nothing here refers to.
	start := 0
	for name := range bytes.SplitAfterSeq(names.bytes, []byte{0}) {
		names.isNeeded[uint32(start)] = false
		start += len(name)
	}

	const entrySize = 8 // the last entry only marks the end
	for index := slice(moduleIndex, entrySize); len(index) > entrySize; index = index[entrySize:] {
		function := pointer(moduleFunctions)[littleEndian.Uint32(index[4:]):]
		names.refer(function[funcName:], true)
		trimFunction(function, tables, funcdata)
	}
	names.sweep()
	tables.sweep()
	funcdata.sweep()
	return nil
}

// findModule returns the memory from the runtime.moduledata on, which starts by pointing to the pcHeader.
func findModule(memory []byte) []byte {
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

func trimFunction(function []byte, tables, funcdata pool) {
	tables.refer(function[funcStackTable:], true)
	tables.refer(function[funcFileTable:], false)
	tables.refer(function[funcLineTable:], false)
	littleEndian.PutUint32(function[funcUnit:], 0)
	littleEndian.PutUint32(function[funcStartLine:], 0)

	// recover skips wrappers, but not what has been inlined into them.
	isWrapper := function[funcID] == wrapperID
	references := function[funcSize:]
	for kind := range littleEndian.Uint32(function[funcTableCount:]) {
		// WebAssembly has no signals to preempt at an unsafe point.
		isIdle := kind == tableUnsafePoints || kind == tableLiveArguments || kind == tableInlining && !isWrapper
		tables.refer(references, !isIdle)
		references = references[4:]
	}
	for kind := range function[funcFuncdataCount] {
		isIdle := kind == dataArguments || kind == dataLiveArguments || kind == dataInlining && !isWrapper
		funcdata.refer(references, !isIdle)
		references = references[4:]
	}
}

// A pool holds items end to end, which functions share and refer to by their offsets.
type pool struct {
	bytes    []byte
	none     uint32 // the offset that stands for no item
	isNeeded map[uint32]bool
}

func newPool(bytes []byte, none uint32) pool { return pool{bytes, none, map[uint32]bool{}} }

// refer notes the item whose offset is in field, and makes the field forget it unless it is needed.
func (p pool) refer(field []byte, isNeeded bool) {
	offset := littleEndian.Uint32(field)
	if offset != math.MaxUint32 {
		p.isNeeded[offset] = p.isNeeded[offset] || isNeeded
	}
	if !isNeeded {
		littleEndian.PutUint32(field, p.none)
	}
}

// sweep zeroes the items that nothing needs, but for the last, whose end is not known.
func (p pool) sweep() {
	offsets := slices.Sorted(maps.Keys(p.isNeeded))
	for i := 1; i < len(offsets); i++ {
		if start := offsets[i-1]; !p.isNeeded[start] {
			clear(p.bytes[start:offsets[i]])
		}
	}
}
