package goja

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/dop251/goja/ftoa"
	"github.com/dop251/goja/unistring"
)

// jsonWriter builds UTF-8, which is enough because JSON escapes lone surrogates.
type jsonWriter struct {
	r        *Runtime
	out      []byte
	nonASCII bool

	replacer func(FunctionCall) Value
	// allowed, unless nil, holds the only keys to write.
	allowed []Value
	gap     string
	path    []jsonStep
	toJSON  propertyCache
}

type jsonStep struct {
	key    Value
	object *Object
}

func (r *Runtime) json_stringify(call FunctionCall) Value {
	w := &jsonWriter{r: r, toJSON: propertyCache{name: "toJSON"}}
	w.setReplacer(call.Argument(1))
	w.setGap(call.Argument(2))
	var root *Object
	if w.replacer != nil {
		root = r.NewObject()
		root.self._putProp("", call.Argument(0), true, true, true)
	}
	if !w.write(root, stringEmpty, call.Argument(0)) {
		return _undefined
	}
	text := unsafe.String(&w.out[0], stringLength(int64(len(w.out))))
	if w.nonASCII {
		return newStringValue(text)
	}
	return asciiString(text)
}

func (w *jsonWriter) setReplacer(v Value) {
	list, ok := v.(*Object)
	if !ok {
		return
	}
	if w.replacer, ok = list.self.assertCallable(); ok || !isArray(list) {
		return
	}
	w.allowed = []Value{}
	seen := map[unistring.String]bool{}
	for index := range jsonKeys(list) {
		item := nilSafe(list.get(index, nil))
		if o, ok := item.(*Object); ok && (o.self.className() == classNumber || o.self.className() == classString) {
			item = o.toString()
		}
		if (IsNumber(item) || IsString(item)) && !seen[item.string()] {
			seen[item.string()] = true
			w.allowed = append(w.allowed, item.toString())
		}
	}
}

func (w *jsonWriter) setGap(v Value) {
	const longest = 10
	if o, ok := v.(*Object); ok {
		v = unboxForJSON(o)
	}
	if s, ok := v.(String); ok {
		w.gap = s.Substring(0, min(s.Length(), longest)).String()
		w.nonASCII = len(w.gap) > min(s.Length(), longest)
	} else if IsNumber(v) {
		w.gap = strings.Repeat(" ", int(min(max(v.ToInteger(), 0), longest)))
	}
}

func unboxForJSON(o *Object) Value {
	switch self := o.self.(type) {
	case *stringObject:
		return o.toString()
	case *primitiveValueObject:
		if IsNumber(self.pValue) {
			return o.ToNumber()
		}
		if _, isSymbol := self.pValue.(*Symbol); !isSymbol {
			return self.pValue
		}
	}
	return o
}

// replaced returns what stands for v once toJSON and the replacer have had their say.
func (w *jsonWriter) replaced(holder *Object, key, v Value) Value {
	var method Value
	switch value := v.(type) {
	case *Object:
		method = w.toJSON.get(w.r.vm, value, value)
	case *valueBigInt:
		method = w.r.getVStr(v, "toJSON")
	}
	if toJSON, ok := assertCallable(method); ok {
		v = toJSON(FunctionCall{This: v, Arguments: []Value{key.toString()}})
	}
	if w.replacer != nil {
		v = w.replacer(FunctionCall{This: holder, Arguments: []Value{key.toString(), v}})
	}
	if o, ok := v.(*Object); ok {
		return unboxForJSON(o)
	}
	return v
}

// write reports false, and writes nothing, for a value that JSON leaves out.
func (w *jsonWriter) write(holder *Object, key, v Value) bool {
	w.r.vm.tick()
	switch v := w.replaced(holder, key, v).(type) {
	case asciiString:
		w.quoteASCII(string(v))
	case valueInt:
		w.out = strconv.AppendInt(w.out, int64(v), 10)
	case valueFloat:
		if math.IsNaN(float64(v)) || math.IsInf(float64(v), 0) {
			w.out = append(w.out, "null"...)
		} else {
			var digits [32]byte
			w.out = append(w.out, ftoa.FToStr(float64(v), ftoa.ModeStandard, 0, digits[:0])...)
		}
	case valueBool, valueNull:
		w.out = append(w.out, v.String()...)
	case *Object:
		return w.writeObject(key, v)
	case *valueBigInt:
		panic(typeError("Do not know how to serialize a BigInt"))
	case String:
		w.quote(v)
	default:
		return false
	}
	return true
}

func (w *jsonWriter) writeObject(key Value, o *Object) bool {
	if o.self.typeOf() == stringFunction {
		return false
	}
	if raw, ok := o.self.(*baseObject); ok && raw.class == classRawJSON {
		w.out, w.nonASCII = append(w.out, dataValue(raw.own("rawJSON")).String()...), true
		return true
	}
	for i := range w.path {
		if w.path[i].object == o {
			panic(circularError(w.path[i:], key))
		}
	}
	stringLength(int64(len(w.out)))
	w.r.vm.descend()
	w.path = append(w.path, jsonStep{key, o})
	brackets, members := "{}", w.members
	if isArray(o) {
		brackets, members = "[]", w.elements
	}
	w.out = append(w.out, brackets[0])
	start := len(w.out)
	members(o, start)
	w.path = w.path[:len(w.path)-1]
	if len(w.out) > start {
		w.newLine()
	}
	w.out = append(w.out, brackets[1])
	w.r.vm.ascend()
	return true
}

func (w *jsonWriter) elements(array *Object, start int) {
	for i := range toLength(array.self.getStr("length", nil)) {
		w.separate(start)
		stringLength(int64(len(w.out)))
		if !w.write(array, w.r.vm.boxInt(i), nilSafe(array.self.getIdx(valueInt(i), nil))) {
			w.out = append(w.out, "null"...)
		}
	}
}

func (w *jsonWriter) members(o *Object, start int) {
	if plain, ok := o.self.(*baseObject); ok && w.allowed == nil && plain.isRecord() {
		layout := plain.shape
		for slot := range len(plain.slots) {
			var v Value
			if plain.shape == layout { // toJSON may change anything
				v = plain.slots[slot]
			}
			w.member(o, layout.keys.value(slot), v, start)
		}
		return
	}
	keys := w.allowed
	if keys == nil {
		keys = o.self.stringKeys(false, nil)
	}
	for _, key := range keys {
		w.member(o, key, nil, start)
	}
}

// member writes a key and its value, which it reads unless stored is plainly that.
func (w *jsonWriter) member(o *Object, key, stored Value, start int) {
	if _, described := stored.(*valueProperty); described || stored == nil {
		stored = nilSafe(o.get(key, nil))
	}
	mark := len(w.out)
	w.separate(start)
	w.quote(key.toString())
	if w.out = append(w.out, ':'); w.gap != "" {
		w.out = append(w.out, ' ')
	}
	if !w.write(o, key, stored) {
		w.out = w.out[:mark]
	}
}

func (w *jsonWriter) separate(start int) {
	if len(w.out) > start {
		w.out = append(w.out, ',')
	}
	w.newLine()
}

func (w *jsonWriter) newLine() {
	if w.gap == "" {
		return
	}
	w.out = append(w.out, '\n')
	for range w.path {
		w.out = append(w.out, w.gap...)
	}
}

func (w *jsonWriter) quoteASCII(s string) {
	w.out = append(slices.Grow(w.out, len(s)+2), '"')
	for i := range len(s) {
		if c := s[i]; isPlainJSON(c) {
			w.out = append(w.out, c)
		} else {
			w.escape(rune(c))
		}
	}
	w.out = append(w.out, '"')
}

func (w *jsonWriter) quote(s String) {
	ascii, units := devirtualizeString(s)
	if units == nil {
		w.quoteASCII(string(ascii))
		return
	}
	w.out, w.nonASCII = append(w.out, '"'), true
	decoder := &lenientUtf16Decoder{utf16Reader: units.utf16Reader()}
	for c, _, err := decoder.ReadRune(); err == nil; c, _, err = decoder.ReadRune() {
		if c < utf8.RuneSelf && !isPlainJSON(byte(c)) || !utf8.ValidRune(c) {
			w.escape(c)
		} else {
			w.out = utf8.AppendRune(w.out, c)
		}
	}
	w.out = append(w.out, '"')
}

func (w *jsonWriter) escape(c rune) {
	const meanings, letters = "\"\\\b\f\n\r\t", `"\bfnrt`
	if i := strings.IndexRune(meanings, c); i >= 0 {
		w.out = append(w.out, '\\', letters[i])
	} else {
		w.out = append(w.out, '\\', 'u', hex[c>>12], hex[c>>8&0xF], hex[c>>4&0xF], hex[c&0xF])
	}
}

func circularError(circle []jsonStep, closingKey Value) typeError {
	describeKey := func(key Value) string {
		if _, isIndex := key.(valueInt); isIndex {
			return "index " + key.String()
		} else if key.String() == "" {
			return anonymous
		}
		return "property '" + key.String() + "'"
	}
	text := "Converting circular structure to JSON\n    --> starting at object with constructor '" + constructorName(circle[0].object) + "'"
	for i := 1; i < len(circle); i++ {
		if i == 3 && len(circle) > 4 {
			text, i = text+"\n    |     ...", len(circle)-1
		}
		text += "\n    |     " + describeKey(circle[i].key) + " -> object with constructor '" + constructorName(circle[i].object) + "'"
	}
	return typeError(text + "\n    --- " + describeKey(closingKey) + " closes the circle")
}
