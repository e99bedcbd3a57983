// Package wasmjumps makes the WebAssembly that Go's compiler writes faster and smaller.
//
// So that a goroutine can resume anywhere, Go turns each function into a loop around a table of all its
// blocks, and every jump into "set the block's number, go round the loop". A browser cannot see through
// that. A jump forward can simply leave the enclosing blocks instead, which is what Straighten makes it do.
package wasmjumps

import (
	"encoding/binary"
	"slices"

	"nodeglass/scripts/internal/wasmfile"
)

// blockLocal is the local in which Go keeps the number of the block to run.
const blockLocal = 0

// Straighten returns the module with direct jumps wherever they are possible, and shorter ways to the stack.
func Straighten(module []byte) ([]byte, error) {
	return wasmfile.RewriteSection(module, wasmfile.CodeSection, straightenSection)
}

func straightenSection(section []byte) ([]byte, error) {
	r := &reader{rest: section}
	out := binary.AppendUvarint(nil, r.number())
	var code []instruction
	for len(r.rest) > 0 {
		body := &reader{rest: r.take(r.number())}
		whole := body.rest
		for groups := body.number(); groups > 0 && body.err == nil; groups-- { // the locals
			body.number()
			body.take(1)
		}
		rewritten := slices.Clone(whole[:len(whole)-len(body.rest)])
		for code = code[:0]; len(body.rest) > 0; {
			code = append(code, body.instruction())
		}
		if body.err != nil {
			return nil, body.err
		}
		for _, each := range tighten(straightenFunction(code)) {
			rewritten = append(rewritten, each.bytes...)
		}
		out = wasmfile.AppendSized(out, rewritten)
	}
	return out, r.err
}

// A function is the state of rewriting one body. A level is a position in the stack of open blocks.
type function struct {
	out    []instruction
	height int
	loop   int
	// dispatch is the position in out of the table, and targets the level that each block number leaves.
	dispatch int
	targets  []int
	// untouched is the number of levels that have stayed open since the table.
	untouched int
	// direct and viaTable hold the levels that jumps now leave directly, and those that still need the table.
	direct, viaTable map[int]bool
}

func straightenFunction(code []instruction) []instruction {
	f := &function{out: make([]instruction, 0, len(code)), loop: -1, direct: map[int]bool{}, viaTable: map[int]bool{}}
	for _, each := range code {
		f.out = append(f.out, each)
		switch {
		case each.is(opBlock), each.is(opIf):
			f.height++
		case each.is(opLoop):
			if f.targets == nil {
				f.loop = f.height
			}
			f.height++
		case each.is(opEnd):
			f.height--
			f.untouched = min(f.untouched, f.height)
			f.mergeCondition()
		case each.is(opBrTable) && f.targets == nil && f.endsWithLocal(opLocalGet):
			f.readTable(each)
		case each.is(opBr) && f.levelOf(each.operands[0]) == f.loop && f.endsWithLocal(opLocalSet):
			f.straightenJump()
		}
	}
	f.pruneTable()
	return f.out
}

func (f *function) levelOf(depth uint64) int { return f.height - 1 - int(depth) }

// endsWithLocal reports whether the instruction before the last gets or sets the block's number.
func (f *function) endsWithLocal(opcode byte) bool {
	if len(f.out) < 2 {
		return false
	}
	before := f.out[len(f.out)-2]
	return before.is(opcode) && before.operands[0] == blockLocal
}

func (f *function) readTable(table instruction) {
	f.dispatch, f.untouched = len(f.out)-1, f.height
	for _, depth := range table.operands {
		f.targets = append(f.targets, f.levelOf(depth))
	}
}

// straightenJump replaces the last three instructions, if the block that they jump to is still ahead.
func (f *function) straightenJump() {
	start := len(f.out) - 3
	if start < 0 || !f.out[start].is(opI32Const) || f.out[start].operands[0] >= uint64(len(f.targets)) {
		return
	}
	target := f.targets[f.out[start].operands[0]]
	if target >= f.untouched {
		f.viaTable[target] = true
		return
	}
	f.direct[target] = true
	f.out = append(f.out[:start], encode(opBr, uint64(f.height-1-target)))
}

// mergeCondition turns "if, br, end" into br_if.
func (f *function) mergeCondition() {
	start := len(f.out) - 3
	if start >= 0 && f.out[start].is(opIf) && f.out[start+1].is(opBr) && f.out[start+1].operands[0] > 0 {
		f.out = append(f.out[:start], encode(opBrIf, f.out[start+1].operands[0]-1))
	}
}

// pruneTable drops the table's ways into blocks that only direct jumps lead to now. Each such way would
// make a browser keep every local alive round the loop. Go gives the places where a goroutine resumes
// blocks of their own, which no jump names, so those stay.
func (f *function) pruneTable() {
	if len(f.direct) == 0 {
		return
	}
	depths := f.out[f.dispatch].operands
	operands := []uint64{uint64(len(depths) - 1)}
	for number, depth := range depths {
		if target := f.targets[number]; f.direct[target] && !f.viaTable[target] {
			depth = depths[0]
		}
		operands = append(operands, depth)
	}
	f.out[f.dispatch] = encode(opBrTable, operands...)
}
