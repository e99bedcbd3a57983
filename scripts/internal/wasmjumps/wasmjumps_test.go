package wasmjumps

import (
	"bytes"
	"slices"
	"testing"

	"nodeglass/scripts/internal/wasmfile"
)

const void = 0x40

// module wraps one function as Go lays it out: a loop, three blocks, the table, then the blocks' code.
func module(table []byte, first, second []byte) []byte {
	body := slices.Concat(
		[]byte{0, opLoop, void, opBlock, void, opBlock, void, opBlock, void, opLocalGet, blockLocal, opBrTable, 2}, table,
		[]byte{opEnd}, first, []byte{opEnd}, second, []byte{opEnd, opEnd, opEnd})
	section := wasmfile.AppendSized([]byte{1}, body)
	return wasmfile.AppendSized([]byte("\x00asm\x01\x00\x00\x00\x0A"), section)
}

func jump(block, depth byte) []byte {
	return []byte{opI32Const, block, opLocalSet, blockLocal, opBr, depth}
}

func TestStraighten(t *testing.T) {
	whole, pruned := []byte{0, 1, 2}, []byte{0, 1, 0}
	conditional := slices.Concat([]byte{opIf, void}, jump(2, 3), []byte{opEnd})
	for name, each := range map[string]struct{ before, after []byte }{
		"forward":     {module(whole, jump(2, 2), nil), module(pruned, []byte{opBr, 1}, nil)},
		"conditional": {module(whole, conditional, nil), module(pruned, []byte{opBrIf, 1}, nil)},
		"backward":    {module(whole, nil, jump(1, 1)), module(whole, nil, jump(1, 1))},
		"both ways":   {module(whole, jump(1, 2), jump(1, 1)), module(whole, []byte{opBr, 0}, jump(1, 1))},
	} {
		if got, err := Straighten(each.before); err != nil || !bytes.Equal(got, each.after) {
			t.Errorf("%s: got %x, %v, want %x", name, got, err, each.after)
		}
	}
}

func TestRefusesWhatItCannotRead(t *testing.T) {
	vector := module([]byte{0, 1, 2}, []byte{0xFD, 0}, nil)
	for _, bad := range [][]byte{nil, vector, vector[:len(vector)-3]} {
		if _, err := Straighten(bad); err == nil {
			t.Errorf("%x was accepted", bad)
		}
	}
}
