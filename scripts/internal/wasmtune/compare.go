package wasmtune

import "slices"

// The runtime's two comparisons of memory go byte by byte. Both take two addresses and a length.
const leftLocal, rightLocal, lengthLocal = 0, 1, 2

// An integerWidth has the instructions for one type of integer.
type integerWidth struct {
	constant, below, add byte
	toAddress            []instruction
}

var comparisons = map[string]integerWidth{
	"memcmp":    {opI32Const, opI32Below, opI32Add, nil},
	"memeqbody": {opI64Const, opI64Below, opI64Add, []instruction{plain(opWrap)}},
}

// skipEqualWords has a comparison start by passing over what is equal, eight bytes at a time.
func (f *function) skipEqualWords(width integerWidth) {
	const wordSize = 8
	done, again := &label{}, &label{isLoop: true}
	word := func(local int64) []instruction {
		return slices.Concat([]instruction{with(opLocalGet, local)}, width.toAddress, []instruction{with(opI64Load, 0)})
	}
	advance := func(local, by int64) []instruction {
		return []instruction{with(opLocalGet, local), with(width.constant, by), plain(width.add), with(opLocalSet, local)}
	}
	f.code = slices.Concat(
		[]instruction{opening(opBlock, done), opening(opLoop, again)},
		[]instruction{with(opLocalGet, lengthLocal), with(width.constant, wordSize), plain(width.below), branch(opBrIf, done)},
		word(leftLocal), word(rightLocal), []instruction{plain(opI64Differs), branch(opBrIf, done)},
		advance(leftLocal, wordSize), advance(rightLocal, wordSize), advance(lengthLocal, -wordSize),
		[]instruction{branch(opBr, again), branch(opEnd, again), branch(opEnd, done)},
		f.code)
}
