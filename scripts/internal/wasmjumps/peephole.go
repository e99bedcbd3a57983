package wasmjumps

// stackLocal is the local in which a function with blocks keeps Go's stack pointer.
const stackLocal = 1

// tighten shortens what Go's compiler says at length, as it treats addresses and truth values as 64 bits wide.
func tighten(code []instruction) []instruction {
	out := code[:0]
	for _, each := range code {
		if each.is(opNop) {
			continue
		}
		out = append(out, each)
		switch last := len(out) - 1; {
		case endsWith(out, opExtend, opWrap):
			out = out[:last-1]
		case endsWith(out, opExtend, opI64IsZero):
			out = append(out[:last-1], encode(opI32IsZero))
		case endsWith(out, opI32IsZero, opI32IsZero, opBrIf), endsWith(out, opI32IsZero, opI32IsZero, opIf):
			out = append(out[:last-2], each)
		case each.isLoad():
			out = foldOffset(out, last)
		case each.isStore():
			out = foldOffset(out, startOfValue(out[:last]))
		}
	}
	return out
}

func endsWith(code []instruction, opcodes ...byte) bool {
	start := len(code) - len(opcodes)
	for i, opcode := range opcodes {
		if start < 0 || !code[start+i].is(opcode) {
			return false
		}
	}
	return true
}

// foldOffset lets the last instruction, a load or a store, add what the code before end adds to the stack pointer.
// Only there is the sum sure not to wrap around.
func foldOffset(code []instruction, end int) []instruction {
	address := code[:end]
	if !endsWith(address, opLocalGet, opExtend, opI64Const, opI64Add, opWrap) || address[end-5].operands[0] != stackLocal {
		return code
	}
	offset, access := address[end-3], code[len(code)-1]
	if isNegative := offset.bytes[len(offset.bytes)-1]&0x40 != 0; isNegative {
		return code
	}
	code[len(code)-1] = encode(access.bytes[0], access.operands[0], access.operands[1]+offset.operands[0])
	return append(code[:end-4], code[end:]...)
}

// startOfValue returns where the computation of the value on top of the stack begins, or 0 if it is not a plain one.
func startOfValue(code []instruction) int {
	for i, missing := len(code)-1, 1; i >= 0; i-- {
		switch each := code[i]; {
		case each.is(opLocalGet), each.is(opGlobalGet), each.is(opI32Const), each.is(opI64Const):
			missing--
		case each.is(opI64Add):
			missing++
		case each.is(opExtend), each.is(opWrap), each.isLoad():
		default:
			return 0
		}
		if missing == 0 {
			return i
		}
	}
	return 0
}
