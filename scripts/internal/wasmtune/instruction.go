package wasmtune

import (
	"math"
	"slices"
)

// The opcodes that matter here.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0B
	opBr           = 0x0C
	opBrIf         = 0x0D
	opBrTable      = 0x0E
	opReturn       = 0x0F
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1A
	opSelect       = 0x1B
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opI32Load      = 0x28
	opI64Load      = 0x29
	opI32Load16    = 0x2F
	opI32Store     = 0x36
	opI64Store     = 0x37
	opI32Store16   = 0x3B
	opLastStore    = 0x3E
	opMemorySize   = 0x3F
	opMemoryGrow   = 0x40
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32IsZero    = 0x45
	opI32Below     = 0x49
	opI32Above     = 0x4B
	opI64IsZero    = 0x50
	opI64Differs   = 0x52
	opI64Below     = 0x54
	opI32Add       = 0x6A
	opI32Sub       = 0x6B
	opI64Add       = 0x7C
	opI64ShiftDown = 0x88
	opWrap         = 0xA7 // i32.wrap_i64
	opExtend       = 0xAD // i64.extend_i32_u
	opLastNumeric  = 0xC4
	opPrefixed     = 0xFC
)

// noResult is the type of a block that leaves nothing on the stack.
const noResult = 0x40

// anyValue matches every operand in a pattern.
const anyValue = math.MinInt64

// A label stands for a block, a loop or an if, so that code can move without regard to depths.
type label struct {
	isLoop bool
	depth  int
}

type instruction struct {
	op byte
	// value is the constant, index, offset or type that follows the opcode.
	value int64
	// label is what the instruction opens, ends or leaves.
	label *label
	rare  *rareOperands
}

type rareOperands struct {
	targets []*label // of a br_table, the default last
	bytes   []byte   // of a float or a prefixed instruction
}

func plain(op byte) instruction              { return instruction{op: op} }
func with(op byte, value int64) instruction  { return instruction{op: op, value: value} }
func branch(op byte, to *label) instruction  { return instruction{op: op, label: to} }
func opening(op byte, of *label) instruction { return instruction{op: op, value: noResult, label: of} }
func (i instruction) opens() bool            { return i.op >= opBlock && i.op <= opIf }
func (i instruction) isLoad() bool           { return i.op >= opI32Load && i.op < opI32Store }
func (i instruction) isStore() bool          { return i.op >= opI32Store && i.op <= opLastStore }
func (i instruction) isCall() bool           { return i.op == opCall || i.op == opCallIndirect }
func (i instruction) matches(p instruction) bool {
	return i.op == p.op && (p.value == anyValue || i.value == p.value)
}

func startsWith(code []instruction, pattern ...instruction) bool {
	return len(code) >= len(pattern) && slices.EqualFunc(code[:len(pattern)], pattern, instruction.matches)
}

func endsWith(code []instruction, pattern ...instruction) bool {
	return len(code) >= len(pattern) && startsWith(code[len(code)-len(pattern):], pattern...)
}

// alignments holds, for each load and store in turn, the natural alignment, which is what Go states.
const alignments = "\x02\x03\x02\x03\x00\x00\x01\x01\x00\x00\x01\x01\x02\x02" + "\x02\x03\x02\x03\x00\x01\x00\x01\x02"

// code reads a function's instructions, but for those that do nothing.
func (r *reader) code() (code []instruction) {
	open := []*label{{}}
	target := func() *label {
		if depth := r.unsigned(); depth < int64(len(open)) {
			return open[len(open)-1-int(depth)]
		}
		r.fail("a branch leads nowhere")
		return nil
	}
	for len(open) > 0 && r.err == nil {
		each := plain(r.take(1)[0])
		switch op := each.op; {
		case op == opNop:
			continue
		case each.opens():
			each.value, each.label = r.unsigned(), &label{isLoop: op == opLoop}
			open = append(open, each.label)
		case op == opEnd:
			each.label, open = open[len(open)-1], open[:len(open)-1]
		case op == opBr, op == opBrIf:
			each.label = target()
		case op == opBrTable:
			each.rare = &rareOperands{}
			for count := r.unsigned(); count >= 0 && r.err == nil; count-- {
				each.rare.targets = append(each.rare.targets, target())
			}
		default:
			r.operands(&each)
		}
		code = append(code, each)
	}
	return code
}

func hasIndex(op byte) bool {
	return op == opCall || op >= opLocalGet && op <= opGlobalSet || op == opMemorySize || op == opMemoryGrow
}

func (r *reader) operands(each *instruction) {
	switch op := each.op; {
	case hasIndex(op):
		each.value = r.unsigned()
	case op == opCallIndirect:
		each.value = r.unsigned()
		r.take(1)
	case each.isLoad(), each.isStore():
		r.take(1)
		each.value = r.unsigned()
	case op == opI32Const, op == opI64Const:
		each.value = r.signed()
	case op == opF32Const:
		each.rare = &rareOperands{bytes: r.take(4)}
	case op == opF64Const:
		each.rare = &rareOperands{bytes: r.take(8)}
	case op == opPrefixed && len(r.rest) > 0 && prefixedSizes[r.rest[0]] > 0:
		each.rare = &rareOperands{bytes: r.take(prefixedSizes[r.rest[0]])}
	case op == opUnreachable, op == opElse, op == opReturn, op == opDrop, op == opSelect, op >= opI32IsZero && op <= opLastNumeric:
	default:
		r.fail("unknown opcode %#x", op)
	}
}

// prefixedSizes is for the saturating conversions, memory.copy and memory.fill.
var prefixedSizes = [256]int64{1, 1, 1, 1, 1, 1, 1, 1, 10: 3, 11: 2}

func appendCode(out []byte, code []instruction) []byte {
	depth := 0
	for _, each := range code {
		out = append(out, each.op)
		switch op := each.op; {
		case each.opens():
			depth++
			each.label.depth = depth
			out = appendUnsigned(out, each.value)
		case op == opEnd:
			depth--
		case op == opBr, op == opBrIf:
			out = appendUnsigned(out, int64(depth-each.label.depth))
		case op == opBrTable:
			out = appendUnsigned(out, int64(len(each.rare.targets)-1))
			for _, target := range each.rare.targets {
				out = appendUnsigned(out, int64(depth-target.depth))
			}
		case hasIndex(op):
			out = appendUnsigned(out, each.value)
		case op == opCallIndirect:
			out = append(appendUnsigned(out, each.value), 0)
		case each.isLoad(), each.isStore():
			out = appendUnsigned(append(out, alignments[op-opI32Load]), each.value)
		case op == opI32Const, op == opI64Const:
			out = appendSigned(out, each.value)
		case each.rare != nil:
			out = append(out, each.rare.bytes...)
		}
	}
	return out
}
