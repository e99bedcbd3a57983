package wasmtune

import "slices"

// narrowLoads has the 32-bit form of each 64-bit load.
var narrowLoads = map[byte]byte{opI64Load: opI32Load, 0x30: 0x2C, 0x31: 0x2D, 0x32: 0x2E, 0x33: opI32Load16, 0x34: opI32Load, 0x35: opI32Load}

// opposites pairs the comparisons of integers: eq and ne, then lt and ge, gt and le, signed and unsigned.
var opposites = func() map[byte]byte {
	pairs := map[byte]byte{}
	for _, equal := range []byte{opI32IsZero + 1, opI64IsZero + 1} {
		for _, pair := range [][2]byte{{0, 1}, {2, 8}, {3, 9}, {4, 6}, {5, 7}} {
			pairs[equal+pair[0]], pairs[equal+pair[1]] = equal+pair[1], equal+pair[0]
		}
	}
	return pairs
}()

// tighten shortens what Go's compiler says at length, as it treats addresses and truth values as 64 bits wide.
func tighten(code []instruction) (out []instruction) {
	for _, each := range code {
		isDead := len(out) > 0 && out[len(out)-1].leaves() && each.op != opEnd && each.op != opElse && !each.opens()
		if !isDead {
			out = tightenEnd(append(out, each))
		}
	}
	return out
}

// leaves reports whether the next instruction cannot be reached from this one.
func (i instruction) leaves() bool {
	return i.op == opUnreachable || i.op == opBr || i.op == opBrTable || i.op == opReturn
}

func tightenEnd(code []instruction) []instruction {
	last := len(code) - 1
	if last < 1 {
		return code
	}
	before, each := code[last-1], code[last]
	replace := func(count int, by ...instruction) []instruction {
		return tightenEnd(append(code[:len(code)-count], by...))
	}
	switch {
	case before.op == opExtend && each.op == opWrap:
		return code[:last-1]
	case before.op == opExtend && each.op == opI64IsZero:
		return replace(2, plain(opI32IsZero))
	case before.op == opI64Const && each.op == opWrap:
		return replace(2, with(opI32Const, int64(int32(before.value))))
	case each.op == opWrap && narrowLoads[before.op] != 0:
		return replace(2, with(narrowLoads[before.op], before.value))
	case each.op == opI32IsZero && opposites[before.op] != 0:
		return replace(2, plain(opposites[before.op]))
	case (each.op == opBrIf || each.op == opIf) && endsWith(code[:last], plain(opI32IsZero), plain(opI32IsZero)):
		return replace(3, each)
	case endsWith(code, with(opIf, noResult), plain(opBr), plain(opEnd)) && before.label != each.label:
		return replace(3, branch(opBrIf, before.label))
	case each.op == opEnd && before.op == opBr && before.label == each.label && !each.label.isLoop:
		return replace(2, each)
	case endsWith(code, plain(opBrIf), plain(opBr), plain(opEnd)) && code[last-2].label == each.label && !each.label.isLoop:
		return append(tightenEnd(append(replace(3, plain(opI32IsZero)), branch(opBrIf, before.label))), each)
	case before.op == opLocalSet && each.matches(with(opLocalGet, before.value)):
		return replace(2, with(opLocalTee, before.value))
	case before.op == opLocalTee && each.op == opReturn:
		return replace(2, each)
	case endsWith(code, with(opI32Const, anyValue), plain(opI32Add), with(opLocalTee, stackLocal), with(opI32Const, addressSize), plain(opI32Add), plain(opReturn)):
		return replace(6, with(opI32Const, code[last-5].value+addressSize), plain(opI32Add), each)
	case each.isLoad():
		return foldOffset(code, last)
	case each.isStore():
		return foldOffset(code, startOfValue(code[:last]))
	}
	return code
}

// foldOffset lets the last instruction, a load or a store, add what the code before end adds to the stack pointer.
// Only there is the sum sure not to wrap around.
func foldOffset(code []instruction, end int) []instruction {
	if !endsWith(code[:end], getStack, plain(opExtend), with(opI64Const, anyValue), plain(opI64Add), plain(opWrap)) || code[end-3].value < 0 {
		return code
	}
	code[len(code)-1].value += code[end-3].value
	return append(code[:end-4], code[end:]...)
}

// startOfValue returns where the computation of the value on top of the stack begins, or 0 if it is not a plain one.
func startOfValue(code []instruction) int {
	for i, missing := len(code)-1, 1; i >= 0; i-- {
		switch each := code[i]; {
		case each.op == opLocalGet, each.op == opGlobalGet, each.op == opI32Const, each.op == opI64Const:
			missing--
		case each.op == opI64Add:
			missing++
		case each.op == opExtend, each.op == opWrap, each.isLoad():
		default:
			return 0
		}
		if missing == 0 {
			return i
		}
	}
	return 0
}

// withoutIdleBlocks drops the blocks and loops that no branch names.
func withoutIdleBlocks(code []instruction) []instruction {
	isNeeded := map[*label]bool{code[len(code)-1].label: true}
	for _, each := range code {
		switch each.op {
		case opBrTable:
			for _, target := range each.rare.targets {
				isNeeded[target] = true
			}
		case opBr, opBrIf, opIf:
			isNeeded[each.label] = true
		}
	}
	return slices.DeleteFunc(code, func(each instruction) bool { return each.label != nil && !isNeeded[each.label] })
}
