package regex

import (
	"slices"
	"unicode"
	"unicode/utf16"

	"github.com/dop251/goja/nesting"
)

// pairedOrAstral holds the characters that one code unit cannot decide under the flags u and v.
var pairedOrAstral = charSet{{0xD800, 0xDFFF}, {0x10000, unicode.MaxRune}}

type compiler struct {
	program
	names     []Name
	asciiOnly bool
	// backward is set inside a lookbehind.
	backward bool
	depth    nesting.Counter
}

func compile(pattern *Pattern, asciiOnly bool) *program {
	c := &compiler{names: pattern.Names, asciiOnly: asciiOnly}
	c.registers = 2 * pattern.Groups
	c.node((&parser{source: pattern.source, flags: pattern.Flags}).parse())
	c.emit(instruction{op: opMatch})
	c.predict()
	return &c.program
}

// descend needs no limit of its own, as the parser has set one.
func (c *compiler) descend() { c.depth.Enter(unbounded) }

func (c *compiler) here() int32 { return int32(len(c.code)) }

func (c *compiler) emit(in instruction) int32 {
	c.code = append(c.code, in)
	return c.here() - 1
}

func (c *compiler) allocate(count int) int32 {
	c.registers += count
	return int32(c.registers - count)
}

// inOrder calls each for 0 to count-1, or the other way round in a lookbehind.
func (c *compiler) inOrder(count int, each func(i int)) {
	for i := range count {
		if c.backward {
			i = count - 1 - i
		}
		each(i)
	}
}

func (c *compiler) node(n *node) {
	c.descend()
	switch n.kind {
	case nodeText:
		c.text(n.text, n.flags)
	case nodeClass:
		c.class(c.evaluate(n.class, n.flags), n.flags)
	case nodeSequence:
		c.inOrder(len(n.children), func(i int) { c.node(n.children[i]) })
	case nodeChoice:
		c.choice(len(n.children), func(i int) { c.node(n.children[i]) })
	case nodeGroup:
		opening := 2 * n.group
		if c.backward {
			opening++
		}
		c.emit(instruction{op: opSave, register: opening})
		c.node(n.children[0])
		c.emit(instruction{op: opSave, register: opening ^ 1})
	case nodeRepeat:
		c.repeat(n)
	case nodeLook:
		c.look(n)
	case nodeBackreference:
		c.backreference(n)
	case nodeAssertion:
		c.assertion(n.text[0], n.flags)
	}
	c.depth.Depth--
}

func (c *compiler) text(text []rune, flags Flags) {
	if len(text) < 2 || c.backward || flags.Has(IgnoreCase) || slices.ContainsFunc(text, utf16.IsSurrogate) {
		c.inOrder(len(text), func(i int) { c.emit(c.char(c.fold(charSet{{text[i], text[i]}}, flags), flags)) })
		return
	}
	c.emit(instruction{op: opText, text: utf16.Encode(text), mask: maskOf(charSet{{text[0], text[0]}})})
}

// char returns the instruction that matches one member of set.
func (c *compiler) char(set charSet, flags Flags) instruction {
	in := instruction{op: opChar, mask: maskOf(set), flags: flags, backward: c.backward}
	if !c.asciiOnly {
		in.class = set
	}
	if c.backward || flags.Has(CodePoints) && len(in.class.intersect(pairedOrAstral)) > 0 {
		in.op = opCodePoint
	}
	return in
}

// class tries the members from the longest to the shortest.
func (c *compiler) class(value classValue, flags Flags) {
	type member struct {
		length int
		emit   func()
	}
	members := []member{{1, func() { c.emit(c.char(value.chars, flags)) }}}
	for _, text := range value.strings {
		members = append(members, member{len(text), func() { c.text(text, flags) }})
	}
	for length := 2; value.hasSequence != nil && length <= longestSequence; length++ {
		in := instruction{op: opSequence, min: int32(length), hasSequence: value.hasSequence, flags: flags, backward: c.backward}
		members = append(members, member{length, func() { c.emit(in) }})
	}
	slices.SortStableFunc(members, func(a, b member) int { return b.length - a.length })
	c.choice(len(members), func(i int) { members[i].emit() })
}

func (c *compiler) choice(count int, alternative func(i int)) {
	var exits []int32
	for i := range count - 1 {
		fork := c.emit(instruction{op: opFork, target: c.here() + 1})
		alternative(i)
		exits = append(exits, c.emit(instruction{op: opJump}))
		c.code[fork].other = c.here()
	}
	alternative(count - 1)
	for _, exit := range exits {
		c.code[exit].target = c.here()
	}
}

func (c *compiler) repeat(n *node) {
	body := n.children[0]
	isSimple := !body.nullable && n.min <= 1 && (n.max == 1 || n.max == unbounded)
	if body.kind == nodeClass && !body.nullable || body.kind == nodeText && len(body.text) == 1 {
		start := c.here()
		c.node(body)
		if in := &c.code[start]; in.op == opChar && c.here() == start+1 {
			in.op, in.min, in.max = opRun, n.min, n.max
			if n.lazy {
				in.op = opLazyRun
			}
			return
		}
		c.code = c.code[:start]
	}
	if isSimple {
		c.simpleLoop(n)
		return
	}
	count := c.allocate(2) // and after it, where the round began
	c.emit(instruction{op: opReset, register: count, other: count})
	head := c.emit(instruction{op: opLoop, register: count, min: n.min, max: n.max, lazy: n.lazy, target: c.here() + 1})
	if body.nullable {
		c.emit(instruction{op: opSave, register: count + 1})
	}
	c.round(n)
	c.emit(instruction{op: opLoopEnd, target: head})
	c.code[head].other = c.here()
}

// simpleLoop compiles ?, * or + over a body that always consumes something.
func (c *compiler) simpleLoop(n *node) {
	var forks []int32
	if n.min == 0 {
		forks = append(forks, c.emit(instruction{op: opFork}))
	}
	start := c.here()
	c.round(n)
	if n.max == unbounded {
		forks = append(forks, c.emit(instruction{op: opFork}))
	}
	for _, fork := range forks {
		in := &c.code[fork]
		if in.target, in.other = start, c.here(); n.lazy {
			in.target, in.other = in.other, in.target
		}
	}
}

// round compiles the body of a repeat, which forgets what the round before it captured.
func (c *compiler) round(n *node) {
	if n.group <= n.lastGroup && n.max > 1 {
		c.emit(instruction{op: opReset, register: 2 * n.group, other: 2*n.lastGroup + 1})
	}
	c.node(n.children[0])
}

func (c *compiler) look(n *node) {
	outer := c.backward
	c.backward = n.behind
	open := c.emit(instruction{op: opLook, negated: n.negated, backward: n.behind, register: c.allocate(1)})
	c.node(n.children[0])
	c.emit(instruction{op: opLookEnd, target: open})
	c.code[open].other, c.backward = c.here(), outer
}

// backreference may chain the groups of one name: at most one took part, and the rest match nothing.
func (c *compiler) backreference(n *node) {
	groups := []int{int(n.group)}
	if n.text != nil {
		groups = c.names[findName(c.names, string(n.text))].Groups
	}
	for _, group := range groups {
		c.emit(instruction{op: opBackreference, register: int32(2 * group), flags: n.flags, backward: c.backward})
	}
}

func (c *compiler) assertion(letter rune, flags Flags) {
	in := instruction{op: opBoundary, negated: letter == 'B'}
	switch {
	case letter == '^' && flags.Has(Multiline):
		in.op, in.class = opLineStart, lineTerminators
	case letter == '$' && flags.Has(Multiline):
		in.op, in.class = opLineEnd, lineTerminators
	case letter == '^':
		in.op = opStart
	case letter == '$':
		in.op = opEnd
	default:
		in.class = c.fold(wordChars, flags)
	}
	in.mask = maskOf(in.class)
	c.emit(in)
}
