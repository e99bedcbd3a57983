package regex

import (
	"math/bits"
	"unicode"
)

type opcode uint8

// Common operations come first: they are handled in the matcher's main loop.
const (
	opChar          opcode = iota // one code unit of class
	opText                        // the code units of text
	opRun                         // min to max code units of class, as many as possible
	opLazyRun                     // the same, as few as possible
	opFork                        // go to target; on failure, to other
	opJump                        // go to target
	opSave                        // store the position in register
	opStart                       // ^ without the flag m
	opMatch                       // the end of the pattern
	opEnd                         // $ without the flag m
	opLineStart                   // ^ with it
	opLineEnd                     // $ with it
	opBoundary                    // \b, or \B if negated, with class as the word characters
	opCodePoint                   // one character of class: backward, or perhaps a surrogate pair
	opSequence                    // min code points that satisfy hasSequence
	opBackreference               // the text of the group whose start is in register
	opReset                       // set the registers from register to other to -1
	opLoop                        // opFork between a body at target and other, by the count in register
	opLoopEnd                     // count a round of the opLoop at target; an empty optional one fails
	opLook                        // open a lookaround that continues at other
	opLookEnd                     // close the lookaround at target
)

type instruction struct {
	op                      opcode
	flags                   Flags
	negated, backward, lazy bool
	target, other, register int32
	min, max                int32
	// first is what can be next in the subject if a match is to go on from here.
	first charMask
	// mask and class are the same set; only class tells apart what is beyond ASCII.
	mask        charMask
	class       charSet
	text        []uint16
	hasSequence func([]rune) bool
}

type program struct {
	code      []instruction
	registers int
	// onlyFirst is the one ASCII character with which every match starts, or -1.
	onlyFirst int
}

// charMask has a bit for each ASCII character, and these three.
type charMask [4]uint64

const (
	beyondASCII = unicode.MaxASCII + 1 + iota
	atEnd
	pastStart // a match need not be at the start of the subject
)

var anything = charMask{^uint64(0), ^uint64(0), ^uint64(0)}

func maskOf(set charSet) (mask charMask) {
	mask.add(pastStart)
	for _, r := range set {
		for c := min(r[0], beyondASCII); c <= min(r[1], beyondASCII); c++ {
			mask.add(uint(c))
		}
	}
	return mask
}

func (m *charMask) add(bit uint)      { m[bit>>6&3] |= 1 << (bit & 63) }
func (m *charMask) has(bit uint) bool { return m[bit>>6&3]>>(bit&63)&1 != 0 }

func (m charMask) or(n charMask) charMask  { return charMask{m[0] | n[0], m[1] | n[1], m[2] | n[2]} }
func (m charMask) and(n charMask) charMask { return charMask{m[0] & n[0], m[1] & n[1], m[2] & n[2]} }

// predict fills in first, with which the matcher skips hopeless starts, alternatives and retries.
// Each pass is sound, and the second knows what the jumps back to a loop's head lead to.
func (p *program) predict() {
	for i := range p.code {
		p.code[i].first = anything
	}
	for range 2 {
		for pc := len(p.code) - 2; pc >= 0; pc-- {
			p.code[pc].first = p.firstAt(pc)
		}
	}
	p.onlyFirst = -1
	first := p.code[0].first
	if bits.OnesCount64(first[0])+bits.OnesCount64(first[1]) == 1 && !first.has(atEnd) {
		p.onlyFirst = bits.TrailingZeros64(first[0])
		if first[0] == 0 {
			p.onlyFirst += bits.TrailingZeros64(first[1])
		}
	}
}

func (p *program) firstAt(pc int) charMask {
	in, next := &p.code[pc], p.code[pc+1].first
	if in.backward && in.op != opLook {
		return anything
	}
	switch in.op {
	case opChar, opText, opCodePoint:
		return in.mask
	case opRun, opLazyRun:
		if in.min > 0 {
			return in.mask
		}
		return in.mask.or(next)
	case opFork, opLoop:
		return p.code[in.target].first.or(p.code[in.other].first)
	case opJump, opLoopEnd:
		return p.code[in.target].first
	case opStart:
		next[pastStart>>6] &^= 1 << (pastStart & 63)
		return next
	case opEnd, opLineEnd:
		allowed := in.mask
		allowed.add(atEnd)
		return allowed.and(next)
	case opLook:
		if in.negated || in.backward {
			return p.code[in.other].first
		}
		return p.code[in.other].first.and(next)
	case opSave, opReset, opLineStart, opBoundary:
		return next
	}
	return anything
}
