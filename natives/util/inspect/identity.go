package inspect

import (
	"strings"
	"unicode"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

var constructorKey = goja.StringFromUTF16([]uint16{'c', 'o', 'n', 's', 't', 'r', 'u', 'c', 't', 'o', 'r'})

// The classes of the language. What their prototypes hold is not news to anybody.
const languageClasses = " Object Function Array Number Boolean String Symbol Date Promise RegExp Error AggregateError" +
	" EvalError RangeError ReferenceError SyntaxError TypeError URIError ArrayBuffer Uint8Array Int8Array Uint16Array" +
	" Int16Array Uint32Array Int32Array Float32Array Float64Array Uint8ClampedArray BigUint64Array BigInt64Array" +
	" DataView Map BigInt Set WeakMap WeakSet Proxy FinalizationRegistry WeakRef Iterator "

// isLanguagePrototype reports whether o is the prototype of one of those classes, in any context.
func isLanguagePrototype(o *goja.Object) bool {
	class := ownValue(o, constructorKey)
	return engine.IsFunction(class) && strings.Contains(languageClasses, " "+nameOf(class)+" ")
}

func nameOf(v goja.Value) string { return stringOf(realm.Get(v, "name")) }

// stringOf is String(v), which unlike `${v}` takes a symbol.
func stringOf(v goja.Value) string {
	if symbol, ok := v.(*goja.Symbol); ok {
		return "Symbol(" + symbol.String() + ")"
	}
	return engine.Text(v)
}

// ownValue is the value of an own data property, or undefined.
func ownValue(o *goja.Object, key goja.Value) goja.Value {
	if property, found := engine.OwnProperty(o, key); found {
		return property.Value
	}
	return realm.Undefined
}

// identity is what an object's prototypes say of it.
type identity struct {
	class  string
	orphan bool   // it has no prototype, and so no class
	tag    string // Symbol.toStringTag, unless it is printed as a property
	// inherited are the printed properties of its prototypes, for showHidden.
	inherited []string
}

func (p *printer) identify(o *goja.Object, level int) identity {
	var who identity
	who.class, who.orphan = p.className(o, level)
	if p.showHidden && !p.tooDeep(level) {
		who.inherited = p.inheritedProperties(o, level)
	}
	if !engine.HasKey(o, goja.SymToStringTag) {
		return who
	}
	if tag := p.peek(o, goja.SymToStringTag); goja.IsString(tag) {
		if own, found := engine.OwnProperty(o, goja.SymToStringTag); !found || !p.showHidden && !own.Enumerable {
			who.tag = engine.Text(tag)
		}
	}
	return who
}

// peek reads a property, and gives nil if its getter throws.
func (p *printer) peek(o *goja.Object, key goja.Value) (v goja.Value) {
	p.attempt(func() { v = engine.GetKey(o, key) })
	return v
}

// className finds the nearest named constructor that o is an instance of.
func (p *printer) className(o *goja.Object, level int) (name string, orphan bool) {
	for holder := o; holder != nil; holder = holder.Prototype() {
		engine.Poll(p.Runtime) // a proxy can make the chain endless
		class, ok := ownValue(holder, constructorKey).(*goja.Object)
		if !ok || !engine.IsFunction(class) {
			continue
		}
		if name := nameOf(class); name != "" && p.isInstance(o, class) {
			return name, false
		}
	}
	parent := o.Prototype()
	if parent == nil {
		return "", true
	}
	if p.tooDeep(level) {
		return intrinsicName(o) + " <Complex prototype>", false
	}
	engine.Descend(p.Runtime)
	parentName, parentIsOrphan := p.className(parent, level+1)
	engine.Ascend(p.Runtime)
	if parentIsOrphan {
		parentName = p.Inspect(parent, p.options.With(CustomInspect, p.ToValue(false)).With(Depth, engine.Integer(-1)))
	}
	return intrinsicName(o) + " <" + parentName + ">", false
}

func (p *printer) isInstance(o, class *goja.Object) (is bool) {
	p.attempt(func() { is = p.InstanceOf(o, class) })
	return is
}

// intrinsicName names an object by what made it, or else by what it is made of.
func intrinsicName(o *goja.Object) string {
	if name := realm.Get(engine.MakerOf(o), "name"); goja.IsString(name) && name.ToBoolean() {
		return engine.Text(name)
	}
	switch kind := engine.KindOf(o); kind {
	case engine.KindTypedArray:
		view, _ := engine.ViewOf(o)
		return view.Type
	case engine.KindBoxed:
		return boxName(o)
	case engine.KindHost, engine.KindOpaque, engine.KindArguments, engine.KindProxy:
		return "Object"
	default:
		return kind
	}
}

// label gives "Foo(2) [tag]", or for an orphan "[kind(2): null prototype] [tag]".
func (who identity) label(kind, size string) string {
	label, tagIsNews := who.class+size, !containsWord(who.class, who.tag)
	if who.orphan {
		label, tagIsNews = "["+kind+size+": null prototype]", who.tag != kind
	}
	if who.tag != "" && tagIsNews {
		label += " [" + who.tag + "]"
	}
	return label
}

// containsWord reports whether word is a part of a camel-cased name, and not just the start of one.
func containsWord(name, word string) bool {
	_, rest, found := strings.Cut(name, word)
	for _, next := range rest {
		return unicode.ToLower(next) != next
	}
	return found
}

// title is the label of an object whose kind adds nothing to it.
func (who identity) title(o *goja.Object) string {
	kind := intrinsicName(o)
	if kind == who.tag {
		kind = "Object"
	}
	return who.label(kind, "")
}

// tagSuffix is the tag of a function or a boxed primitive.
func (who identity) tagSuffix() string {
	if who.tag == "" || who.tag == who.class {
		return ""
	}
	return " [" + who.tag + "]"
}
