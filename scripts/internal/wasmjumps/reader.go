package wasmjumps

import (
	"encoding/binary"
	"fmt"
)

// The opcodes that matter here.
const (
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0B
	opBr           = 0x0C
	opBrIf         = 0x0D
	opBrTable      = 0x0E
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalGet    = 0x23
	opFirstLoad    = 0x28
	opFirstStore   = 0x36
	opLastStore    = 0x3E
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32IsZero    = 0x45
	opI64IsZero    = 0x50
	opI64Add       = 0x7C
	opWrap         = 0xA7 // i32.wrap_i64
	opExtend       = 0xAD // i64.extend_i32_u
	opPrefixed     = 0xFC
)

// An instruction is its encoding, and those of its operands that are numbers.
type instruction struct {
	bytes    []byte
	operands []uint64
}

func (i instruction) is(opcode byte) bool { return i.bytes[0] == opcode }

func (i instruction) isLoad() bool { return i.bytes[0] >= opFirstLoad && i.bytes[0] < opFirstStore }

func (i instruction) isStore() bool { return i.bytes[0] >= opFirstStore && i.bytes[0] <= opLastStore }

func encode(opcode byte, operands ...uint64) instruction {
	bytes := []byte{opcode}
	for _, operand := range operands {
		bytes = binary.AppendUvarint(bytes, operand)
	}
	return instruction{bytes, operands}
}

// A reader consumes bytes. After an error it has none left.
type reader struct {
	rest []byte
	err  error
	// numbers backs the operands of the instructions read.
	numbers []uint64
}

func (r *reader) fail(format string, args ...any) {
	if r.rest = nil; r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *reader) take(count uint64) []byte {
	if count > uint64(len(r.rest)) {
		r.fail("the module ends too soon")
		return []byte{0}
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

// number reads LEB128. A signed number is skipped correctly, and is right if it is not negative.
func (r *reader) number() (value uint64) {
	for shift := 0; ; shift += 7 {
		b := r.take(1)[0]
		if value |= uint64(b&0x7F) << shift; b < 0x80 {
			return value
		}
	}
}

func (r *reader) instruction() instruction {
	start, first := r.rest, len(r.numbers)
	for range r.operandCount(r.take(1)[0]) {
		r.numbers = append(r.numbers, r.number())
	}
	return instruction{start[:len(start)-len(r.rest)], r.numbers[first:]}
}

// operandCount returns how many numbers follow an opcode, and reads whatever comes before them.
func (r *reader) operandCount(opcode byte) uint64 {
	switch {
	case opcode == opBrTable:
		return min(r.number(), uint64(len(r.rest))) + 1
	case opcode == opF32Const:
		r.take(4)
	case opcode == opF64Const:
		r.take(8)
	case opcode == opPrefixed:
		return r.prefixedOperandCount()
	case opcode == opCallIndirect, opcode >= opFirstLoad && opcode <= opLastStore:
		return 2
	case opcode >= opBlock && opcode <= opIf, opcode == opBr, opcode == opBrIf, opcode == opCall,
		opcode >= opLocalGet && opcode <= 0x24, opcode >= 0x3F && opcode <= opI64Const:
		return 1
	case opcode <= 0x01, opcode == 0x05, opcode == opEnd, opcode == 0x0F, opcode == 0x1A, opcode == 0x1B,
		opcode > opF64Const && opcode <= 0xC4:
	default:
		r.fail("unknown opcode %#x", opcode)
	}
	return 0
}

func (r *reader) prefixedOperandCount() uint64 {
	switch code := r.number(); {
	case code == 10: // memory.copy
		return 2
	case code == 11: // memory.fill
		return 1
	case code > 7: // up to here, the saturating conversions
		r.fail("unknown opcode %#x %d", opPrefixed, code)
	}
	return 0
}
