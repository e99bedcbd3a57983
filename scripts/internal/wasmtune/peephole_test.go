package wasmtune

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
		"condition":                      {[]byte{opExtend, opNop, opI64IsZero, opI32IsZero, opBrIf, 0}, []byte{opBrIf, 0}},
		"opposite":                       {[]byte{0x53, opI32IsZero}, []byte{0x59}},
		"floats, which may be unordered": {before: []byte{0x63, opI32IsZero}},
		"narrow load":                    {[]byte{load, aligned, 8, opWrap}, []byte{opI32Load, 2, 8}},
		"jump":                           {[]byte{opIf, noResult, opBr, 1, opEnd}, []byte{opBrIf, 0}},
		"truth value":                    {before: []byte{opI32IsZero, opI32IsZero, opExtend}},
		"other pointer":                  {before: loadFrom(address(stackLocal+1, 8))},
		"negative offset":                {before: loadFrom(address(stackLocal, minusOne))},
		"store of a call":                {before: storeAt(address(stackLocal, 8), opCall, 0)},
	} {
		got := appendCode(nil, tighten((&reader{rest: append(each.before, opEnd)}).code()))
		if each.after == nil {
			each.after = each.before
		}
		if !bytes.Equal(got, append(each.after, opEnd)) {
			t.Errorf("%s: got %x, want %x", name, got, each.after)
		}
	}
}
