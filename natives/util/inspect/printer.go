package inspect

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/wtf8"
)

const (
	// maxNesting is about where Node runs out of stack. Each level copies the text of those inside it.
	maxNesting = 1000
	// maxCopied is how many bytes may be copied in all, before further objects are only named.
	maxCopied = 1 << 30
)

// printer is the state of one call of inspect.
type printer struct {
	*Inspector
	settings
	options Options

	indentation int
	// latestLevel is the level of the object that was entered last.
	latestLevel int
	ancestors   []*goja.Object
	// referenced holds the objects that contain themselves. One's position is its number.
	referenced []*goja.Object
	copied     int
}

func (in *Inspector) newPrinter(options Options) *printer {
	options = in.withDefaults(options)
	return &printer{Inspector: in, settings: options.settings(), options: options}
}

func (p *printer) tooDeep(level int) bool { return float64(level) > p.depth }

func (p *printer) newline() string { return "\n" + strings.Repeat(" ", p.indentation) }

func (p *printer) reindent(text string) string {
	if p.indentation == 0 {
		return text
	}
	return strings.ReplaceAll(text, "\n", p.newline())
}

// nested prints a value that stands inside another.
func (p *printer) nested(v goja.Value, level int) string {
	p.indentation += 2
	text := p.value(v, level)
	p.indentation -= 2
	return text
}

// attempt runs body and returns what it threw, if anything.
func (p *printer) attempt(body func()) (thrown goja.Value) {
	indentation, ancestors := p.indentation, len(p.ancestors)
	if ex := p.Try(body); ex != nil {
		p.indentation, p.ancestors = indentation, p.ancestors[:ancestors]
		return ex.Value()
	}
	return nil
}

func (p *printer) value(v goja.Value, level int) string {
	o, ok := v.(*goja.Object)
	if !ok {
		return p.primitive(v)
	}
	engine.Poll(p.Runtime)
	engine.Descend(p.Runtime)
	text := p.reference(o, level)
	engine.Ascend(p.Runtime)
	return text
}

// reference looks through proxies, without running their traps, and stops at cycles.
func (p *printer) reference(seen *goja.Object, level int) string {
	o := seen
	for engine.KindOf(o) == engine.KindProxy {
		target, handler := engine.ProxyParts(o)
		if target == nil {
			return p.special("<Revoked Proxy>")
		}
		if p.showProxy {
			return p.proxy(target, handler, level)
		}
		o = target
	}
	if text, done := p.custom(o, seen, level); done {
		return text
	}
	if slices.Contains(p.ancestors, o) {
		if !slices.Contains(p.referenced, o) {
			p.referenced = append(p.referenced, o)
		}
		return p.special("[Circular *" + p.referenceNumber(o) + "]")
	}
	return p.object(o, level, false)
}

func (p *printer) referenceNumber(o *goja.Object) string {
	return strconv.Itoa(slices.Index(p.referenced, o) + 1)
}

func (p *printer) proxy(target, handler *goja.Object, level int) string {
	if p.tooDeep(level) {
		return p.special("Proxy [Array]")
	}
	level++
	return p.layOut(&outline{open: "Proxy [", close: "]"}, []string{p.nested(target, level), p.nested(handler, level)}, level)
}

// object prints o. A buffer that is shown as part of its typed array is brief: it omits its bytes.
func (p *printer) object(o *goja.Object, level int, brief bool) string {
	who := p.identify(o, level)
	shape := p.outline(o, who, level, brief)
	switch {
	case shape.bare != "" && len(shape.keys) == 0 && len(who.inherited) == 0:
		if shape.style != "" {
			return p.paint(shape.bare, shape.style)
		}
		return shape.bare
	case p.tooDeep(level) && who.orphan:
		return p.special(who.title(o))
	case p.tooDeep(level):
		return p.special("[" + who.title(o) + "]")
	case len(p.ancestors) >= maxNesting:
		return p.special("[" + who.title(o) + ": Inspection interrupted prematurely. Maximum call stack size exceeded.]")
	}

	level++
	p.latestLevel = level
	p.ancestors = append(p.ancestors, o)
	var parts []string
	if shape.contents != nil {
		parts = shape.contents(level)
	}
	parts = slices.Grow(parts, len(shape.keys))
	for _, key := range shape.keys {
		parts = append(parts, p.ownProperty(o, key, level, &shape))
	}
	parts = append(parts, who.inherited...)
	p.ancestors = p.ancestors[:len(p.ancestors)-1]

	if slices.Contains(p.referenced, o) {
		shape.mark(p.special("<ref *"+p.referenceNumber(o)+">"), p.dense)
	}
	if shape.list {
		p.sort(parts[len(parts)-len(shape.keys):])
	} else {
		p.sort(parts)
	}
	return p.spend(p.layOut(&shape, parts, level))
}

func (p *printer) spend(text string) string {
	if p.copied += len(text); p.copied > maxCopied {
		p.depth = -1
	}
	return text
}

func (p *printer) sort(parts []string) {
	switch order := p.options.values[Sorted]; {
	case isTrue(order):
		slices.SortFunc(parts, wtf8.Compare)
	case order.ToBoolean():
		items := make([]goja.Value, len(parts))
		for i, part := range parts {
			items[i] = engine.FromText(part)
		}
		for i, item := range realm.Items(p.Invoke(p.Array(items...), "sort", order)) {
			parts[i] = engine.Text(item)
		}
	}
}
