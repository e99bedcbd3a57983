package loader

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// A trace shows values in the style of util.inspect, but must not run any of the program:
// no getter, no proxy trap, no toString.

const (
	previewTextLimit   = 120
	previewMemberLimit = 8
)

func previews(values ...goja.Value) []string {
	texts := make([]string, len(values))
	for i, v := range values {
		texts[i] = preview(v)
	}
	return texts
}

// preview shows a value on one line, with the first members of an object or an array.
func preview(v goja.Value) string {
	o, _ := v.(*goja.Object)
	var members []string
	switch engine.KindOf(v) {
	case engine.KindArray:
		length := int(peek(o, "length").ToInteger())
		for i := range min(length, previewMemberLimit) {
			members = append(members, previewProperty(o, engine.Integer(i)))
		}
		return enclose("[", members, length, "]")
	case engine.KindObject:
		keys := engine.OwnStringKeys(o, false)
		for _, key := range keys[:min(len(keys), previewMemberLimit)] {
			members = append(members, clip(key.String(), previewTextLimit)+": "+previewProperty(o, key))
		}
		return strings.TrimPrefix(className(o)+" ", "Object ") + enclose("{", members, len(keys), "}")
	}
	return previewBriefly(v)
}

func enclose(opening string, members []string, total int, closing string) string {
	if total == 0 {
		return opening + closing
	}
	if total > len(members) {
		members = append(members, "… "+strconv.Itoa(total-len(members))+" more")
	}
	return opening + " " + strings.Join(members, ", ") + " " + closing
}

func previewProperty(o *goja.Object, key goja.Value) string {
	switch property, found := engine.OwnProperty(o, key); {
	case !found:
		return "<empty>"
	case property.Getter != nil:
		return "[Getter]"
	default:
		return previewBriefly(property.Value)
	}
}

func previewBriefly(v goja.Value) string {
	switch kind := engine.KindOf(v); kind {
	case engine.KindPrimitive:
		return previewPrimitive(v)
	case engine.KindFunction:
		if name := plainText(peek(v, "name")); name != "" {
			return "[Function: " + clip(name, previewTextLimit) + "]"
		}
		return "[Function (anonymous)]"
	case engine.KindError:
		return clip(plainText(peek(v, "name"))+": "+plainText(peek(v, "message")), previewTextLimit)
	case engine.KindProxy, engine.KindModule:
		return "[" + kind + "]"
	}
	return "[" + className(v) + "]"
}

func previewPrimitive(v goja.Value) string {
	switch realm.TypeOf(v) {
	case "string":
		return "'" + strings.ReplaceAll(clip(v.String(), previewTextLimit), "\n", `\n`) + "'"
	case "symbol":
		return "Symbol(" + v.String() + ")"
	case "bigint":
		return v.String() + "n"
	}
	return v.String()
}

func className(v goja.Value) string {
	if name := plainText(peek(peek(v, "constructor"), "name")); name != "" {
		return clip(name, previewTextLimit)
	}
	return "Object"
}

// peek reads a data property, own or inherited. Anything that would run code reads as undefined.
func peek(v goja.Value, key string) goja.Value {
	for o, _ := v.(*goja.Object); o != nil && engine.KindOf(o) != engine.KindProxy && engine.KindOf(o) != engine.KindModule; o = o.Prototype() {
		if property, found := engine.OwnProperty(o, engine.FromText(key)); found {
			return property.Value
		}
	}
	return realm.Undefined
}
