package regex

import (
	"bytes"
	"unsafe"
)

const (
	maxFrames    = 1 << 24
	keptFrames   = 1 << 16
	stepsPerPoll = 1 << 15
)

// frame is something to do when a match fails.
type frame struct {
	pc, pos int32
	// limit is the last position at which to retry the run at pc, or one of these kinds.
	limit int32
}

const (
	resumeFrame  = -1 - iota // go on from pc at pos
	restoreFrame             // put pos back in the register pc
	barrierFrame             // the start of a positive lookaround
)

// Matcher holds the memory that matches reuse. One goroutine may use it at a time.
type Matcher struct {
	// Poll is called now and then during a long match. It may panic to abandon it.
	Poll func()
	// Overflow is the panic of a match that has too much to remember.
	Overflow any

	frames    []frame
	registers []int32
	fuel      int
}

type unit interface{ byte | uint16 }

// FindASCII looks for a match that starts at or, unless sticky, after start. It returns nil, or the start
// and end of each group, which are -1 if it took no part. They are valid until the Matcher's next use.
func (m *Matcher) FindASCII(p *Pattern, subject string, start int, sticky bool) []int32 {
	return find(m, p, p.program(true), unsafe.Slice(unsafe.StringData(subject), len(subject)), start, sticky)
}

// FindUTF16 is FindASCII for any text.
func (m *Matcher) FindUTF16(p *Pattern, subject []uint16, start int, sticky bool) []int32 {
	if p.Flags.Has(CodePoints) && splitsPair(subject, start) {
		start--
	}
	return find(m, p, p.program(false), subject, start, sticky)
}

func isASCII[U unit]() bool { return unsafe.Sizeof(U(0)) == 1 }

func find[U unit](m *Matcher, p *Pattern, compiled *program, subject []U, start int, sticky bool) []int32 {
	first := &compiled.code[0].first
	if sticky = sticky || !first.has(pastStart); sticky && !first.has(peek(subject, start)) {
		return nil
	}
	if len(m.registers) < compiled.registers {
		m.registers = make([]int32, compiled.registers)
	}
	registers := m.registers[:compiled.registers]
	for i := range registers {
		registers[i] = -1
	}
	end := -1
	for ; start <= len(subject); start++ {
		if !sticky {
			if start = skip(compiled, subject, start); !isASCII[U]() && p.Flags.Has(CodePoints) && splitsPair(subject, start) {
				continue
			}
		}
		if end = run(m, compiled.code, subject, start); end >= 0 || sticky {
			break
		}
	}
	if cap(m.frames) > keptFrames {
		m.frames = nil
	}
	if end < 0 {
		return nil
	}
	registers[0], registers[1] = int32(start), int32(end)
	return registers[:2*p.Groups]
}

// skip returns the first position from pos at which a match could start, or the end.
func skip[U unit](p *program, subject []U, pos int) int {
	if isASCII[U]() && p.onlyFirst >= 0 {
		rest := subject[pos:]
		if i := bytes.IndexByte(*(*[]byte)(unsafe.Pointer(&rest)), byte(p.onlyFirst)); i >= 0 {
			return pos + i
		}
		return len(subject)
	}
	first := &p.code[0].first
	for pos < len(subject) && !first.has(bitOf(subject[pos])) {
		pos++
	}
	return pos
}

func bitOf[U unit](c U) uint {
	if isASCII[U]() {
		return uint(c)
	}
	return min(uint(c), beyondASCII)
}

// peek returns the bit of a charMask for what is at pos.
func peek[U unit](subject []U, pos int) uint {
	if uint(pos) < uint(len(subject)) {
		return bitOf(subject[pos])
	}
	return atEnd
}

func accepts[U unit](in *instruction, c U) bool {
	if isASCII[U]() || c < beyondASCII {
		return in.mask.has(uint(c))
	}
	return in.class.contains(rune(c))
}

// span returns the first position from pos to limit whose code unit in does not accept.
func span[U unit](in *instruction, subject []U, pos, limit int) int {
	for subject = subject[:limit]; uint(pos) < uint(len(subject)); pos++ {
		if c := subject[pos]; isASCII[U]() || c < beyondASCII {
			if !in.mask.has(uint(c)) {
				break
			}
		} else if !in.class.contains(rune(c)) {
			break
		}
	}
	return pos
}

func (m *Matcher) push(pc, pos int, limit int32) {
	m.frames = append(m.frames, frame{int32(pc), int32(pos), limit})
}

func (m *Matcher) assign(register int32, value int) {
	m.push(int(register), int(m.registers[register]), restoreFrame)
	m.registers[register] = int32(value)
}

func (m *Matcher) spend(steps int) {
	if m.fuel -= steps; m.fuel < 0 {
		m.refuel()
	}
}

func (m *Matcher) refuel() {
	m.fuel = stepsPerPoll
	if len(m.frames) > maxFrames {
		m.frames = nil
		panic(m.Overflow)
	}
	m.Poll()
}

// run returns the end of the match that starts at pos, or -1 with the registers as they were.
func run[U unit](m *Matcher, code []instruction, subject []U, pos int) int {
	m.frames = m.frames[:0]
	for pc := 0; ; {
		switch in := &code[pc]; in.op {
		case opChar:
			if pos < len(subject) && accepts(in, subject[pos]) {
				pc, pos = pc+1, pos+1
				continue
			}
		case opText:
			if hasText(subject[pos:], in.text) {
				pc, pos = pc+1, pos+len(in.text)
				continue
			}
		case opRun:
			least := pos + int(in.min)
			end := span(in, subject, pos, pos+min(int(in.max), len(subject)-pos))
			m.spend(end - pos)
			if end >= least {
				// Giving characters back helps only if what follows could start with one of them.
				if next := &code[pc+1].first; end > least && in.mask[0]&next[0]|in.mask[1]&next[1]|in.mask[2]&next[2]&1 != 0 {
					m.push(pc, end, int32(least))
				}
				pc, pos = pc+1, end
				continue
			}
		case opLazyRun:
			if least := pos + int(in.min); least <= len(subject) && span(in, subject, pos, least) == least {
				m.push(pc, least, int32(pos+min(int(in.max), len(subject)-pos)))
				pc, pos = pc+1, least
				continue
			}
		case opFork:
			next := peek(subject, pos)
			if pc = int(in.other); code[in.target].first.has(next) {
				if code[pc].first.has(next) {
					m.push(pc, pos, resumeFrame)
				}
				pc = int(in.target)
			}
			m.spend(1)
			continue
		case opJump:
			pc = int(in.target)
			continue
		case opSave:
			m.assign(in.register, pos)
			pc++
			continue
		case opStart:
			if pos == 0 {
				pc++
				continue
			}
		case opMatch:
			return pos
		default:
			if pc, pos = step(m, code, subject, pc, pos); pc >= 0 {
				continue
			}
		}
		if len(m.frames) == 0 {
			return -1
		}
		if pc, pos = backtrack(m, code, subject); pc < 0 {
			return -1
		}
	}
}

func hasText[U unit](subject []U, text []uint16) bool {
	if len(subject) < len(text) {
		return false
	}
	for i, c := range text {
		if uint16(subject[i]) != c {
			return false
		}
	}
	return true
}

// backtrack returns where to go on from, or a pc of -1.
func backtrack[U unit](m *Matcher, code []instruction, subject []U) (pc, pos int) {
	m.spend(1)
	for top := len(m.frames) - 1; top >= 0; top-- {
		f := &m.frames[top]
		switch f.limit {
		case resumeFrame:
			m.frames = m.frames[:top]
			return int(f.pc), int(f.pos)
		case restoreFrame:
			m.registers[f.pc] = f.pos
		case barrierFrame:
		default:
			if pos = retryRun(&code[f.pc], &code[f.pc+1].first, subject, int(f.pos), int(f.limit)); pos >= 0 {
				m.frames, f.pos = m.frames[:top+1], int32(pos)
				return int(f.pc) + 1, pos
			}
			m.fuel -= int(max(f.pos-f.limit, 0))
		}
	}
	return -1, 0
}

// retryRun moves the end of a run from pos towards limit, to where what follows could match. It may return -1.
func retryRun[U unit](in *instruction, next *charMask, subject []U, pos, limit int) int {
	if in.op == opRun {
		for pos--; pos >= limit; pos-- {
			if next.has(bitOf(subject[pos])) {
				return pos
			}
		}
		return -1
	}
	for pos < limit && accepts(in, subject[pos]) {
		if pos++; next.has(peek(subject, pos)) {
			return pos
		}
	}
	return -1
}
