package inspect

import (
	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/ansi"
)

// prototypesShown is how far up showHidden looks for inherited properties.
const prototypesShown = 3

func (p *printer) ownProperty(o *goja.Object, key goja.Value, level int, shape *outline) string {
	property, found := engine.OwnProperty(o, key)
	if !found && isV8sOnly(o, stringOf(key)) {
		property = engine.Property{Value: realm.Null}
	} else if !found { // a getter or a custom inspector has removed it meanwhile
		property = engine.Property{Value: realm.Undefined, Enumerable: true}
	}
	if shape.list {
		return p.keyText(key, property.Enumerable) + ": " + p.propertyValue(property, o, level)
	}
	return p.property(key, property, o, level)
}

func (p *printer) property(key goja.Value, property engine.Property, receiver *goja.Object, level int) string {
	if !p.dense || goja.IsUndefined(property.Value) {
		text := p.propertyValue(property, receiver, level)
		return p.keyText(key, property.Enumerable) + ": " + text
	}
	// In dense output, a long value starts on a line of its own.
	p.indentation += 3
	text, gap := p.value(property.Value, level), " "
	if p.breakLength < float64(p.width(text)) {
		gap = p.newline()
	}
	p.indentation -= 3
	return p.keyText(key, property.Enumerable) + ":" + gap + text
}

func (p *printer) width(text string) int {
	if p.colors {
		return ansi.Width(text)
	}
	return ansi.PlainWidth(text)
}

func (p *printer) keyText(key goja.Value, enumerable bool) string {
	text := stringOf(key)
	switch _, isSymbol := key.(*goja.Symbol); {
	case isSymbol:
		text = p.paint(escape(text, '\''), "symbol")
	case text == "__proto__":
		text = "['__proto__']"
	case isPlainName(text):
		text = p.paint(text, "name")
	default:
		text = p.paint(quote(text), "string")
	}
	if !enumerable {
		return "[" + text + "]"
	}
	return text
}

func isPlainName(text string) bool {
	for i := range len(text) {
		c := text[i]
		if letter := c | 0x20; (letter < 'a' || letter > 'z') && c != '_' && (i == 0 || c < '0' || c > '9') {
			return false
		}
	}
	return text != ""
}

func (p *printer) propertyValue(property engine.Property, receiver *goja.Object, level int) string {
	switch {
	case property.Getter != nil:
		return p.getter(property, receiver, level)
	case property.Setter != nil:
		return p.special("[Setter]")
	}
	return p.nested(property.Value, level)
}

func (p *printer) getter(property engine.Property, receiver *goja.Object, level int) (text string) {
	label, choice := "[Getter", "get"
	if property.Setter != nil {
		label, choice = "[Getter/Setter", "set"
	}
	if wanted := p.options.values[Getters]; !isTrue(wanted) && !wanted.StrictEquals(p.String(choice)) {
		return p.special(label + "]")
	}
	enclosed := func(text string) string { return p.special(label+":") + " " + text + p.special("]") }
	thrown := p.attempt(func() {
		if v := p.Call(property.Getter, receiver); realm.IsObject(v) {
			text = p.special(label+"]") + " " + p.nested(v, level)
		} else {
			text = enclosed(p.nested(v, level))
		}
	})
	if thrown != nil {
		return enclosed("<Inspection threw (" + p.nested(thrown, level) + ")>")
	}
	return text
}

// inheritedProperties prints what o gets from the program's own prototypes, methods aside.
func (p *printer) inheritedProperties(o *goja.Object, level int) (parts []string) {
	p.ancestors = append(p.ancestors, o)
	holders := []*goja.Object{o}
	for holder := o.Prototype(); holder != nil && len(holders) <= prototypesShown && !isLanguagePrototype(holder); holder = holder.Prototype() {
		for _, key := range engine.OwnKeys(holder, true) {
			property, _ := engine.OwnProperty(holder, key)
			hidden := constructorKey.StrictEquals(key) || property.Value == nil || engine.IsFunction(property.Value)
			for _, nearer := range holders {
				hidden = hidden || engine.HasOwn(nearer, key)
			}
			if hidden {
				continue
			}
			text := p.property(key, property, o, level)
			if p.colors {
				text = "\x1b[2m" + text + "\x1b[22m"
			}
			parts = append(parts, text)
		}
		holders = append(holders, holder)
	}
	p.ancestors = p.ancestors[:len(p.ancestors)-1]
	return parts
}

// bindings prints the exports of a module, some of which may not have been evaluated yet.
func (p *printer) bindings(namespace *goja.Object, keys []goja.Value, level int) []string {
	parts := make([]string, len(keys))
	for i, key := range keys {
		if p.peek(namespace, key) == nil {
			parts[i] = p.keyText(key, true) + ": " + p.special("<uninitialized>")
		} else {
			parts[i] = p.ownProperty(namespace, key, level, &outline{})
		}
	}
	return parts
}
