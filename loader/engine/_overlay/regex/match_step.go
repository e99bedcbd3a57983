package regex

import (
	"slices"
	"unicode/utf16"
)

// step carries out one of the rarer instructions. It returns a pc of -1 if that fails.
func step[U unit](m *Matcher, code []instruction, subject []U, pc, pos int) (int, int) {
	in, ok := &code[pc], true
	switch in.op {
	case opEnd:
		ok = pos == len(subject)
	case opLineStart:
		ok = pos == 0 || accepts(in, subject[pos-1])
	case opLineEnd:
		ok = pos == len(subject) || accepts(in, subject[pos])
	case opBoundary:
		before, after := pos > 0 && accepts(in, subject[pos-1]), pos < len(subject) && accepts(in, subject[pos])
		ok = (before != after) != in.negated
	case opCodePoint:
		var c rune
		if c, pos = read(in, subject, pos); c < beyondASCII {
			ok = c != endOfInput && in.mask.has(uint(c))
		} else {
			ok = in.class.contains(c)
		}
	case opSequence:
		pos, ok = matchSequence(in, subject, pos)
	case opBackreference:
		m.spend(int(max(m.registers[in.register+1]-m.registers[in.register], 0)))
		pos, ok = matchAgain(in, subject, pos, int(m.registers[in.register]), int(m.registers[in.register+1]))
	case opReset:
		for register := in.register; register <= in.other; register++ {
			if m.registers[register] != -1 {
				m.assign(register, -1)
			}
		}
	case opLoop:
		return m.chooseRound(in, pos), pos
	case opLoopEnd:
		head := &code[in.target]
		if m.roundsDone(head) >= head.min && int(m.registers[head.register+1]) == pos {
			return -1, 0
		}
		m.assign(head.register, int(m.registers[head.register])+1)
		return int(in.target), pos
	case opLook:
		m.registers[in.register] = int32(len(m.frames))
		if in.negated {
			m.push(int(in.other), pos, resumeFrame)
		} else {
			m.push(0, pos, barrierFrame)
		}
	case opLookEnd:
		pos, ok = m.closeLook(&code[in.target])
	}
	if !ok {
		return -1, 0
	}
	return pc + 1, pos
}

// roundsDone allows for the count starting at -1, as every register does.
func (m *Matcher) roundsDone(loop *instruction) int32 { return m.registers[loop.register] + 1 }

func (m *Matcher) chooseRound(loop *instruction, pos int) int {
	m.spend(1)
	preferred, other := int(loop.target), int(loop.other)
	switch done := m.roundsDone(loop); {
	case done < loop.min:
		return preferred
	case done >= loop.max:
		return other
	case loop.lazy:
		preferred, other = other, preferred
	}
	m.push(other, pos, resumeFrame)
	return preferred
}

// closeLook ends a lookaround whose body has matched. No match backtracks into one, so of its frames
// only those that undo its captures are kept.
func (m *Matcher) closeLook(open *instruction) (pos int, ok bool) {
	kept := int(m.registers[open.register])
	pos = int(m.frames[kept].pos)
	for _, f := range m.frames[kept:] {
		if f.limit == restoreFrame {
			m.frames[kept] = f
			kept++
		}
	}
	m.frames = m.frames[:kept]
	return pos, !open.negated
}

func splitsPair[U unit](subject []U, pos int) bool {
	return pos > 0 && pos < len(subject) && isTrail(rune(subject[pos])) && isLead(rune(subject[pos-1]))
}

// read returns the next character in the direction of in, or endOfInput, and the position past it.
func read[U unit](in *instruction, subject []U, pos int) (rune, int) {
	at, direction := pos, 1
	if in.backward {
		at, direction = pos-1, -1
	}
	if at < 0 || at >= len(subject) {
		return endOfInput, pos
	}
	if pos += direction; in.flags.Has(CodePoints) && splitsPair(subject, pos) {
		return utf16.DecodeRune(rune(subject[pos-1]), rune(subject[pos])), pos + direction
	}
	return rune(subject[at]), pos
}

func matchSequence[U unit](in *instruction, subject []U, pos int) (int, bool) {
	text := make([]rune, in.min)
	for i := range text {
		if text[i], pos = read(in, subject, pos); text[i] == endOfInput {
			return 0, false
		}
	}
	if in.backward {
		slices.Reverse(text)
	}
	return pos, in.hasSequence(text)
}

// matchAgain matches the text from start to end. A group that took no part matches the empty string.
func matchAgain[U unit](in *instruction, subject []U, pos, start, end int) (int, bool) {
	if start < 0 || end < 0 {
		return pos, true
	}
	captured, at := subject[start:end], 0
	if in.backward {
		at = len(captured)
	}
	for {
		var want, got rune
		if want, at = read(in, captured, at); want == endOfInput {
			return pos, true
		}
		got, pos = read(in, subject, pos)
		if got != want && (!in.flags.Has(IgnoreCase) || canonical(got, in.flags) != canonical(want, in.flags)) {
			return 0, false
		}
	}
}
