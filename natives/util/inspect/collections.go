package inspect

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

func (p *printer) collection(o *goja.Object, kind engine.Kind, who identity) outline {
	var shape outline
	switch kind {
	case engine.KindArray:
		return p.array(o, who)
	case engine.KindTypedArray:
		return p.typedArray(o, who)
	case engine.KindMap, engine.KindSet:
		size := engine.Size(o)
		shape = braced(who.label(kind, sizeText(int64(size))), func(level int) []string {
			items, pairs := engine.Entries(o)
			return p.entries(items, pairs, level, func(key, value string) string { return key + " => " + value })
		})
		if size == 0 {
			shape.bare = shape.open + "}"
		}
	default:
		shape = p.iterator(o, kind, who)
	}
	shape.keys = p.keys(o, kind)
	return shape
}

func sizeText(size int64) string { return "(" + strconv.FormatInt(size, 10) + ")" }

// shown is how many of count elements maxArrayLength admits.
func (p *printer) shown(count int64) int64 {
	if p.maxArrayLength < float64(count) {
		return int64(math.Ceil(max(p.maxArrayLength, 0)))
	}
	return count
}

func withRemainder(parts []string, left int64) []string {
	if left > 0 {
		return append(parts, "... "+Plural(left, "more item"))
	}
	return parts
}

func (p *printer) entries(items []goja.Value, pairs bool, level int, join func(key, value string) string) []string {
	count := int64(len(items))
	if pairs {
		count /= 2
	}
	parts := make([]string, p.shown(count))
	p.indentation += 2
	for i := range parts {
		if pairs {
			parts[i] = join(p.value(items[2*i], level), p.value(items[2*i+1], level))
		} else {
			parts[i] = p.value(items[i], level)
		}
	}
	p.indentation -= 2
	return withRemainder(parts, count-int64(len(parts)))
}

func (p *printer) iterator(o *goja.Object, kind engine.Kind, who identity) outline {
	items, pairs := engine.Entries(o)
	label := "[" + kind + "]"
	if pairs {
		label = strings.Replace(label, "Iterator", "Entries", 1)
	}
	if who.tag != "" && who.tag != kind {
		label = "[" + who.tag + "] " + label
	}
	return braced(label, func(level int) []string {
		return p.entries(items, pairs, level, func(key, value string) string {
			return p.layOut(&outline{open: "[", close: "]"}, []string{key, value}, level)
		})
	})
}

func (p *printer) list(o *goja.Object, open string, empty bool, contents func(level int) []string) outline {
	shape := outline{open: open, close: "]", list: true, source: o, contents: contents, keys: engine.NonIndexKeys(o, p.showHidden)}
	if empty {
		shape.bare = open + "]"
	}
	return shape
}

func (p *printer) array(o *goja.Object, who identity) outline {
	length, open := realm.Get(o, "length").ToInteger(), "["
	if who.class != "Array" || who.tag != "" {
		open = who.label("Array", sizeText(length)) + " ["
	}
	return p.list(o, open, length == 0, func(level int) []string { return p.elements(o, length, level) })
}

// elements prints a run of holes as one element.
func (p *printer) elements(o *goja.Object, length int64, level int) []string {
	room := p.shown(length)
	parts := make([]string, 0, min(room, 1024)+1)
	var indices []int64 // listed at the first hole
	index := int64(0)
	for index < length && int64(len(parts)) < room {
		if element, found := engine.OwnProperty(o, engine.Number(float64(index))); found {
			parts = append(parts, p.propertyValue(element, o, level))
			index++
			continue
		}
		if indices == nil {
			indices = append(ownIndices(o), length)
		}
		for indices[0] <= index {
			indices = indices[1:]
		}
		parts = append(parts, p.faint("<"+Plural(indices[0]-index, "empty item")+">"))
		index = indices[0]
	}
	return withRemainder(parts, length-index)
}

func ownIndices(o *goja.Object) (indices []int64) {
	for _, key := range engine.OwnStringKeys(o, true) {
		index, err := strconv.ParseInt(key.String(), 10, 64)
		if err != nil { // length comes right after the indices
			break
		}
		indices = append(indices, index)
	}
	return indices
}

func (p *printer) typedArray(o *goja.Object, who identity) outline {
	view, _ := engine.ViewOf(o)
	length := int64(view.Length)
	return p.list(o, who.label(view.Type, sizeText(length))+" [", length == 0 && !p.showHidden, func(level int) []string {
		parts := make([]string, p.shown(length))
		for i := range parts {
			parts[i] = p.primitive(engine.GetKey(o, engine.Integer(i)))
		}
		parts = withRemainder(parts, length-int64(len(parts)))
		if !p.showHidden {
			return parts
		}
		parts = append(parts, p.slots(o, level, "BYTES_PER_ELEMENT", "length", "byteLength", "byteOffset")...)
		p.indentation += 2
		parts = append(parts, p.paint("[buffer]", "string")+": "+p.object(view.Buffer, level, true))
		p.indentation -= 2
		return parts
	})
}

// slots prints inherited getters as if they were properties. Those of a detached view throw.
func (p *printer) slots(o *goja.Object, level int, names ...string) (parts []string) {
	for _, name := range names {
		v := p.peek(o, p.String(name))
		if v == nil {
			v = realm.Get(realm.Get(o, "buffer"), name)
		}
		parts = append(parts, p.paint("["+name+"]", "string")+": "+p.nested(v, level))
	}
	return parts
}

func (p *printer) arrayBuffer(o *goja.Object, label string, brief bool) outline {
	bytes, detached := engine.BufferBytes(o)
	shape := braced(label, func(level int) []string {
		parts := p.slots(o, level, "byteLength")
		switch {
		case brief:
			return parts
		case detached:
			return append([]string{p.special("(detached)")}, parts...)
		}
		return append([]string{p.special("[Uint8Contents]") + ": <" + HexBytes(bytes, int(p.shown(int64(len(bytes))))) + ">"}, parts...)
	})
	if brief {
		shape.bare = shape.open + " [byteLength]: " + p.paint(strconv.Itoa(len(bytes)), "number") + " }"
	}
	return shape
}

// HexBytes lists the first bytes of data, and counts the rest: "61 62 ... 3 more bytes".
func HexBytes(data []byte, shown int) string {
	text := fmt.Sprintf("% x", data[:shown])
	if left := len(data) - shown; left > 0 {
		text += " ... " + Plural(int64(left), "more byte")
	}
	return text
}
