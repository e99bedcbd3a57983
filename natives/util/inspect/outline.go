package inspect

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// outline is what an object prints as: `head open contents, properties close`.
type outline struct {
	head, open, close string
	// bare, if set, is the whole text of an object that has no properties. It is painted in style.
	bare, style string
	contents    func(level int) []string
	keys        []goja.Value
	// list says that the contents are the elements of source: they keep their order and may form columns.
	list   bool
	source *goja.Object
}

func (shape *outline) mark(reference string, dense bool) {
	switch {
	case dense:
		shape.open = reference + " " + shape.open
	case shape.head == "":
		shape.head = reference
	default:
		shape.head = reference + " " + shape.head
	}
}

func headed(head, style string) outline {
	return outline{head: head, open: "{", close: "}", bare: head, style: style}
}

func braced(label string, contents func(level int) []string) outline {
	shape := outline{open: "{", close: "}", contents: contents}
	if label != "" {
		shape.open = label + " {"
	}
	if contents == nil {
		shape.bare = shape.open + "}"
	}
	return shape
}

func (p *printer) outline(o *goja.Object, who identity, level int, brief bool) outline {
	kind := engine.KindOf(o)
	switch kind {
	case engine.KindArray, engine.KindTypedArray, engine.KindMap, engine.KindSet, engine.KindMapIterator, engine.KindSetIterator:
		if who.orphan || engine.HasKey(o, goja.SymIterator) {
			return p.collection(o, kind, who)
		}
	}
	keys := p.keys(o, kind)
	var shape outline
	switch {
	case kind == engine.KindFunction:
		shape = headed(p.functionHead(o, who), "special")
	case kind == engine.KindArguments && who.class == "Object":
		shape = braced("[Arguments]", nil)
	case who.class == "Object" && who.tag == "":
		shape = braced("", nil)
	case who.class == "Object":
		shape = braced(who.title(o), nil)
	case p.isError(o):
		var head string
		head, keys = p.errorHead(o, who, keys)
		shape = headed(head, "")
	case kind == engine.KindBoxed:
		shape, keys = p.boxed(o, who, keys)
	case kind == engine.KindRegExp && p.tooDeep(level):
		return p.exotic(o, kind, who, level, brief)
	default:
		shape = p.exotic(o, kind, who, level, brief)
	}
	if shape.keys = keys; kind == engine.KindModule {
		shape.keys, shape.bare, shape.contents = nil, "", func(level int) []string { return p.bindings(o, keys, level) }
	}
	return shape
}

func (p *printer) keys(o *goja.Object, kind engine.Kind) []goja.Value {
	if kind == engine.KindModule && !p.showHidden {
		return engine.OwnStringKeys(o, true) // asking whether a binding is enumerable reads it
	}
	keys := engine.OwnKeys(o, p.showHidden)
	if p.showHidden && kind == engine.KindFunction {
		return p.inV8sOrder(o, keys)
	}
	return keys
}

// inV8sOrder puts first the keys that V8 makes with a function. The engine adds `prototype` late, and lacks two.
func (p *printer) inV8sOrder(function *goja.Object, keys []goja.Value) (ordered []goja.Value) {
	for _, name := range []string{"length", "name", "arguments", "caller", "prototype"} {
		key := p.String(name)
		property, found := engine.OwnProperty(function, key)
		if found && !property.Enumerable || !found && isV8sOnly(function, name) {
			ordered, keys = append(ordered, key), slices.DeleteFunc(keys, key.StrictEquals)
		}
	}
	return append(ordered, keys...)
}

func isV8sOnly(o *goja.Object, name string) bool {
	return (name == "arguments" || name == "caller") && engine.IsSloppyFunction(o)
}

// exotic outlines the objects that are neither collections, functions nor errors.
func (p *printer) exotic(o *goja.Object, kind engine.Kind, who identity, level int, brief bool) outline {
	label := who.label(kind, "")
	labelled := func(text string) string { return strings.TrimPrefix(label+" ", kind+" ") + text }
	switch kind {
	case engine.KindRegExp:
		return headed(labelled(p.regExpText(o, who)), "regexp")
	case engine.KindDate:
		return headed(labelled(p.dateText(o)), "date")
	case engine.KindArrayBuffer, engine.KindSharedArrayBuffer:
		return p.arrayBuffer(o, label, brief)
	case engine.KindDataView:
		return braced(label, func(level int) []string { return p.slots(o, level, "byteLength", "byteOffset", "buffer") })
	case engine.KindPromise:
		return braced(label, func(level int) []string { return []string{p.promiseState(o, level)} })
	case engine.KindWeakMap, engine.KindWeakSet:
		return braced(label, func(int) []string { return []string{p.special("<items unknown>")} })
	case engine.KindModule:
		return braced(label, nil)
	}
	if who.tag == "URL" && !p.tooDeep(level) {
		if href := p.peek(o, p.String("href")); goja.IsString(href) {
			return headed(href.String(), "")
		}
	}
	return braced(who.title(o), nil)
}

// intrinsicCall calls a method of one of the language's classes, which o may have lost or replaced.
func (p *printer) intrinsicCall(class, method string, o *goja.Object) string {
	return engine.Text(p.Call(realm.Get(p.Intrinsic(class).Get("prototype"), method), o))
}

func (p *printer) regExpText(o *goja.Object, who identity) string {
	if !who.orphan {
		return p.intrinsicCall("RegExp", "toString", o)
	}
	source, flags := engine.RegExpParts(o)
	return "/" + engine.Text(source) + "/" + flags.String()
}

func (p *printer) dateText(o *goja.Object) string {
	if math.IsNaN(engine.Unbox(o).ToFloat()) {
		return "Invalid Date"
	}
	return p.intrinsicCall("Date", "toISOString", o)
}

func (p *printer) promiseState(o *goja.Object, level int) string {
	switch promise := o.Export().(*goja.Promise); promise.State() {
	case goja.PromiseStatePending:
		return p.special("<pending>")
	case goja.PromiseStateRejected:
		return p.special("<rejected>") + " " + p.nested(promise.Result(), level)
	default:
		return p.nested(promise.Result(), level)
	}
}

func boxName(o *goja.Object) string {
	name := realm.TypeOf(engine.Unbox(o))
	if name == "bigint" {
		return "BigInt"
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

func (p *printer) boxed(o *goja.Object, who identity, keys []goja.Value) (outline, []goja.Value) {
	name, primitive := boxName(o), engine.Unbox(o)
	if text, ok := primitive.(goja.String); ok {
		keys = keys[text.Length():]
	}
	head := "[" + name
	if who.orphan {
		head += " (null prototype)"
	} else if who.class != name {
		head += " (" + who.class + ")"
	}
	plain := *p
	plain.colors, plain.options.values[stylize] = false, nil
	head += ": " + plain.primitive(primitive) + "]" + who.tagSuffix()
	return headed(head, strings.ToLower(name)), keys
}

func (p *printer) functionHead(o *goja.Object, who identity) string {
	class, async, generator := engine.FunctionTraits(o)
	if class {
		return p.classHead(o, who)
	}
	kind := "Function"
	if generator {
		kind = "Generator" + kind
	}
	if async {
		kind = "Async" + kind
	}
	head := "[" + kind
	if who.orphan {
		head += " (null prototype)"
	}
	switch name := realm.Get(o, "name"); {
	case !goja.IsString(name):
		head += ": " + p.value(name, 0) + "]"
	case name.ToBoolean():
		head += ": " + engine.Text(name) + "]"
	default:
		head += " (anonymous)]"
	}
	if !who.orphan && who.class != kind {
		head += " " + who.class
	}
	return head + who.tagSuffix()
}

func (p *printer) classHead(o *goja.Object, who identity) string {
	head := "[class (anonymous)"
	if engine.HasOwn(o, p.String("name")) && realm.Get(o, "name").ToBoolean() {
		head = "[class " + nameOf(o)
	}
	if who.orphan {
		return head + who.tagSuffix() + " extends [null prototype]]"
	}
	if who.class != "Function" {
		head += " [" + who.class + "]"
	}
	head += who.tagSuffix()
	if parent := o.Prototype(); realm.Get(parent, "name").ToBoolean() {
		head += " extends " + nameOf(parent)
	}
	return head + "]"
}

// Plural counts things: "1 more item", "2 more items".
func Plural(count int64, noun string) string {
	if count > 1 {
		noun += "s"
	}
	return strconv.FormatInt(count, 10) + " " + noun
}
