package wasmjumps

import (
	"bytes"
	"slices"
	"testing"
)

func TestTighten(t *testing.T) {
	const load, store, aligned, minusOne = 0x29, 0x37, 3, 0x7F
	address := func(local, offset byte) []byte {
		return []byte{opLocalGet, local, opExtend, opI64Const, offset, opI64Add, opWrap}
	}
	loadFrom := func(address []byte) []byte { return append(address, load, aligned, 1) }
	storeAt := func(address []byte, value ...byte) []byte {
		return slices.Concat(address, value, []byte{store, aligned, 0})
	}
	// Without an after, the code must stay as it is.
	for name, each := range map[string]struct{ before, after []byte }{
		"load": {loadFrom(address(stackLocal, 8)), []byte{opLocalGet, stackLocal, load, aligned, 9}},
		"store of a loaded sum": {
			storeAt(address(stackLocal, 16), append(loadFrom(address(stackLocal, 8)), opI64Const, 1, opI64Add)...),
			[]byte{opLocalGet, stackLocal, opLocalGet, stackLocal, load, aligned, 9, opI64Const, 1, opI64Add, store, aligned, 16},
		},
		"condition":       {[]byte{opExtend, opNop, opI64IsZero, opI32IsZero, opBrIf, 0}, []byte{opBrIf, 0}},
		"truth value":     {before: []byte{opI32IsZero, opI32IsZero, opExtend}},
		"other pointer":   {before: loadFrom(address(stackLocal+1, 8))},
		"negative offset": {before: loadFrom(address(stackLocal, minusOne))},
		"store of a call": {before: storeAt(address(stackLocal, 8), opCall, 0)},
	} {
		var code []instruction
		for r := (&reader{rest: each.before}); len(r.rest) > 0; {
			code = append(code, r.instruction())
		}
		var got []byte
		for _, tightened := range tighten(code) {
			got = append(got, tightened.bytes...)
		}
		if each.after == nil {
			each.after = each.before
		}
		if !bytes.Equal(got, each.after) {
			t.Errorf("%s: got %x, want %x", name, got, each.after)
		}
	}
}
