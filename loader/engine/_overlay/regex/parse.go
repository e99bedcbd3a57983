package regex

import (
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/dop251/goja/nesting"
	script "github.com/dop251/goja/parser"
)

const (
	unbounded  = math.MaxInt32
	maxGroups  = 1<<15 - 1
	maxNesting = 20000
	endOfInput = -1
)

type nodeKind uint8

const (
	nodeText nodeKind = iota
	nodeClass
	nodeSequence
	nodeChoice
	nodeGroup
	nodeRepeat
	nodeLook
	nodeBackreference
	nodeAssertion
)

type node struct {
	kind  nodeKind
	flags Flags // as modified at this place in the pattern
	// nullable is set unless every match of the node consumes something.
	nullable              bool
	lazy, negated, behind bool

	text     []rune // of a text, the name in a backreference, or the letter of an assertion
	class    *classNode
	children []*node
	min, max int32
	// group is the number of a group or a backreference. A repeat holds the groups group..lastGroup.
	group, lastGroup int32
}

// parser follows the grammar of ECMA-262 22.2.1 and B.1.2. It panics with an Error.
type parser struct {
	source []rune
	at     int
	flags  Flags
	depth  nesting.Counter

	groups int
	names  []Name
	// rivals are the names that could take part in the same match as the current place.
	rivals     []string
	referenced []string
	census     *census
}

// census is a look ahead at the whole pattern, on which the meaning of \1 and \k depends.
type census struct {
	groups int
	named  bool
}

func (p *parser) parse() *node {
	tree := p.choice()
	if p.peek(0) != endOfInput {
		panic(Error("Unmatched ')'"))
	}
	for _, name := range p.referenced {
		if findName(p.names, name) < 0 {
			panic(Error("Invalid named capture referenced"))
		}
	}
	return tree
}

func findName(names []Name, name string) int {
	return slices.IndexFunc(names, func(n Name) bool { return n.Name == name })
}

func (p *parser) strict() bool { return p.flags.Has(CodePoints) }

func (p *parser) peek(offset int) rune {
	if p.at+offset < len(p.source) {
		return p.source[p.at+offset]
	}
	return endOfInput
}

func (p *parser) next() rune {
	c := p.peek(0)
	p.at++
	return c
}

func (p *parser) sees(text string) bool {
	for i := range len(text) {
		if p.peek(i) != rune(text[i]) {
			return false
		}
	}
	return true
}

func (p *parser) eat(text string) bool {
	if !p.sees(text) {
		return false
	}
	p.at += len(text)
	return true
}

func isOneOf(c rune, chars string) bool { return c > 0 && strings.ContainsRune(chars, c) }
func isDigit(c rune) bool               { return '0' <= c && c <= '9' }
func isLetter(c rune) bool              { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func (p *parser) descend() {
	if !p.depth.Enter(maxNesting) {
		panic(Error("Stack overflow"))
	}
}

func (p *parser) choice() *node {
	p.descend()
	choice := &node{kind: nodeChoice}
	outer := len(p.rivals)
	var declared []string
	for more := true; more; more = p.eat("|") {
		alternative := p.sequence()
		choice.children = append(choice.children, alternative)
		choice.nullable = choice.nullable || alternative.nullable
		declared = append(declared, p.rivals[outer:]...)
		p.rivals = p.rivals[:outer]
	}
	p.rivals = append(p.rivals, declared...)
	p.depth.Depth--
	if len(choice.children) == 1 {
		return choice.children[0]
	}
	return choice
}

func (p *parser) sequence() *node {
	var terms []*node
	var text *node // the last term, while plain characters are joining it
	nullable := true
	for c := p.peek(0); c != endOfInput && c != '|' && c != ')'; c = p.peek(0) {
		firstGroup := p.groups + 1
		term, char, repeatable := p.atom()
		if term == nil && text != nil && !isOneOf(p.peek(0), "*+?{") {
			text.text = append(text.text, char)
			continue
		}
		if text = nil; term == nil {
			term = &node{kind: nodeText, flags: p.flags, text: []rune{char}}
			text = term
		}
		if repeatable {
			if repeat := p.quantifier(term, firstGroup); repeat != nil {
				term, text = repeat, nil
			}
		}
		terms = append(terms, term)
		nullable = nullable && term.nullable
	}
	if len(terms) == 1 {
		return terms[0]
	}
	return &node{kind: nodeSequence, children: terms, nullable: nullable}
}

// atom returns a node, or else a plain character.
func (p *parser) atom() (term *node, char rune, repeatable bool) {
	if _, _, found := p.bounds(); found {
		panic(Error("Nothing to repeat"))
	}
	switch char = p.next(); char {
	case '^', '$':
		return p.assertion(char), 0, false
	case '.':
		if p.flags.Has(DotAll) {
			return p.classTerm(&classNode{negated: true}), 0, true
		}
		return p.classTerm(&classNode{chars: lineTerminators, negated: true}), 0, true
	case '[':
		return p.classTerm(p.class()), 0, true
	case '(':
		term = p.group()
	case '\\':
		if isOneOf(p.peek(0), "bB") {
			return p.assertion(p.next()), 0, false
		}
		term, char = p.atomEscape()
	case '{', '}', ']':
		if p.strict() {
			panic(Error("Lone quantifier brackets"))
		}
	}
	return term, char, true
}

func (p *parser) assertion(letter rune) *node {
	return &node{kind: nodeAssertion, flags: p.flags, text: []rune{letter}, nullable: true}
}

func (p *parser) classTerm(class *classNode) *node {
	return &node{kind: nodeClass, flags: p.flags, class: class, nullable: class.mayHoldStrings}
}

func (p *parser) quantifier(body *node, firstGroup int) *node {
	least, most, found := p.bounds()
	if !found {
		if p.strict() && p.peek(0) == '{' {
			panic(Error("Incomplete quantifier"))
		}
		return nil
	}
	if most < least {
		panic(Error("numbers out of order in {} quantifier"))
	}
	return &node{
		kind: nodeRepeat, children: []*node{body}, min: least, max: most, lazy: p.eat("?"),
		group: int32(firstGroup), lastGroup: int32(p.groups), nullable: least == 0 || body.nullable,
	}
}

// bounds consumes a quantifier, if one is next.
func (p *parser) bounds() (least, most int32, found bool) {
	start := p.at
	switch p.next() {
	case '*':
		return 0, unbounded, true
	case '+':
		return 1, unbounded, true
	case '?':
		return 0, 1, true
	case '{':
		least, found = p.number()
		if most = least; p.eat(",") {
			if most = unbounded; isDigit(p.peek(0)) {
				most, _ = p.number()
			}
		}
		if found && p.eat("}") {
			return least, most, true
		}
	}
	p.at = start
	return 0, 0, false
}

func (p *parser) number() (value int32, found bool) {
	for ; isDigit(p.peek(0)); found = true {
		value = int32(min(int64(value)*10+int64(p.next()-'0'), unbounded))
	}
	return value, found
}

func (p *parser) group() (group *node) {
	outerFlags := p.flags
	switch {
	case p.eat("?="), p.eat("?!"), p.eat("?<="), p.eat("?<!"):
		group = &node{kind: nodeLook, negated: p.peek(-1) == '!', behind: p.peek(-2) == '<', nullable: true}
	case p.eat("?<"):
		group = p.capture()
		p.declare(p.groupName())
	case p.eat("?"):
		p.modifiers()
		group = &node{kind: nodeSequence}
	default:
		group = p.capture()
	}
	body := p.choice()
	if !p.eat(")") {
		panic(Error("Unterminated group"))
	}
	p.flags = outerFlags
	if group.kind == nodeSequence {
		return body
	}
	group.children, group.nullable = []*node{body}, group.nullable || body.nullable
	if group.kind == nodeLook && (group.behind || p.strict()) {
		if _, _, found := p.bounds(); found {
			panic(Error("Invalid quantifier"))
		}
	}
	return group
}

func (p *parser) capture() *node {
	if p.groups++; p.groups > maxGroups {
		panic(Error("Too many captures"))
	}
	return &node{kind: nodeGroup, group: int32(p.groups)}
}

func (p *parser) declare(name string) {
	if slices.Contains(p.rivals, name) {
		panic(Error("Duplicate capture group name"))
	}
	p.rivals = append(p.rivals, name)
	if i := findName(p.names, name); i >= 0 {
		p.names[i].Groups = append(p.names[i].Groups, p.groups)
	} else {
		p.names = append(p.names, Name{name, []int{p.groups}})
	}
}

// modifiers reads the rest of an opening such as (?i-m: and applies it to the flags.
func (p *parser) modifiers() {
	var seen Flags
	removing := false
	for c := p.next(); c != ':'; c = p.next() {
		switch {
		case c == '-' && removing:
			panic(Error("Multiple dashes in flag group"))
		case c == '-':
			removing = true
		case isOneOf(c, "ims"):
			flag, _ := ParseFlags(string(c))
			if seen.Has(flag) {
				panic(Error("Repeated flag in flag group"))
			}
			seen |= flag
			if p.flags |= flag; removing {
				p.flags &^= flag
			}
		default:
			panic(Error("Invalid group"))
		}
	}
	if removing && seen == 0 {
		panic(Error("Invalid flag group"))
	}
}

// groupName reads a name and the > after it.
func (p *parser) groupName() string {
	var name []rune
	for c := p.next(); c != '>' || name == nil; c = p.next() {
		if c == '\\' && p.eat("u") {
			var ok bool
			if c, ok = p.unicodeEscape(true); !ok {
				panic(Error("Invalid Unicode escape"))
			}
		} else if isLead(c) && isTrail(p.peek(0)) {
			c = utf16.DecodeRune(c, p.next())
		}
		sample := string(c)
		if name != nil {
			sample = "_" + sample
		}
		if c == '\\' || !script.IsIdentifier(sample) {
			panic(Error("Invalid capture group name"))
		}
		name = append(name, c)
	}
	return string(name)
}

func (p *parser) takeCensus() *census {
	if p.census != nil {
		return p.census
	}
	p.census = &census{}
	ahead, classDepth := parser{source: p.source}, 0
	for c := ahead.next(); c != endOfInput; c = ahead.next() {
		switch {
		case c == '\\':
			ahead.at++
		case c == '[' && (classDepth == 0 || p.flags.Has(UnicodeSets)):
			classDepth++
		case c == ']' && classDepth > 0:
			classDepth--
		case c != '(' || classDepth > 0:
		case !ahead.sees("?"):
			p.census.groups++
		case ahead.sees("?<") && !isOneOf(ahead.peek(2), "=!"):
			p.census.groups++
			p.census.named = true
		}
	}
	return p.census
}
