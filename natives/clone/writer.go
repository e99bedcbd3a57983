package clone

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
)

// WriterHost decides what the format leaves open.
type WriterHost interface {
	// Refuse returns the error for a value that cannot be written.
	Refuse(message string) goja.Value
	// IsHostObject claims an object, which WriteHostObject is then given.
	IsHostObject(o *goja.Object, kind engine.Kind) bool
	WriteHostObject(o *goja.Object)
	SharedBufferID(buffer *goja.Object) int
}

// Writer serializes values.
type Writer struct {
	*loader.Process
	host WriterHost
	Data []byte
	// Transferred numbers the ArrayBuffers whose bytes travel apart.
	Transferred map[*goja.Object]int
	numbers     map[*goja.Object]int
}

// NewWriter returns an empty Writer.
func NewWriter(p *loader.Process, host WriterHost) *Writer {
	return &Writer{Process: p, host: host, Transferred: map[*goja.Object]int{}, numbers: map[*goja.Object]int{}}
}

// Header writes the version of the format.
func (w *Writer) Header() { w.tagged(tagVersion, formatVersion) }

// Uint writes a number of variable length.
func (w *Writer) Uint(n uint64) { w.Data = binary.AppendUvarint(w.Data, n) }

// Double writes a floating-point number.
func (w *Writer) Double(n float64) {
	w.Data = binary.LittleEndian.AppendUint64(w.Data, math.Float64bits(n))
}

func (w *Writer) tagged(tag byte, numbers ...int) {
	w.Data = append(w.Data, tag)
	for _, n := range numbers {
		w.Uint(uint64(n))
	}
}

func (w *Writer) refuse(v goja.Value) goja.Value {
	name := ""
	switch kind := engine.KindOf(v); kind {
	case engine.KindPrimitive, engine.KindFunction:
		name = w.Call(w.Intrinsic("String"), realm.Undefined, v).String()
	case engine.KindProxy, engine.KindArguments:
		name = "#<Object>"
	case engine.KindWeakMap, engine.KindWeakSet, engine.KindPromise, engine.KindSharedArrayBuffer:
		name = "#<" + kind + ">"
	default:
		name = w.Call(realm.Get(w.Intrinsic("Object").Get("prototype"), "toString"), v).String()
	}
	return w.host.Refuse(name + " could not be cloned.")
}

// Value writes a value and all that it holds.
func (w *Writer) Value(v goja.Value) {
	if o, ok := v.(*goja.Object); ok {
		engine.Poll(w.Runtime)
		engine.Descend(w.Runtime)
		w.object(o)
		engine.Ascend(w.Runtime)
		return
	}
	switch realm.TypeOf(v) {
	case "string":
		w.text(v.(goja.String))
	case "number":
		w.number(v.ToFloat())
	case "bigint":
		w.bigInt(tagBigInt, v)
	case "boolean":
		w.boolean(v, tagTrue, tagFalse)
	case "undefined":
		w.tagged(tagUndefined)
	case "object":
		w.tagged(tagNull)
	default:
		panic(w.refuse(v))
	}
}

func (w *Writer) boolean(v goja.Value, yes, no byte) {
	if v.ToBoolean() {
		w.tagged(yes)
	} else {
		w.tagged(no)
	}
}

func (w *Writer) number(n float64) {
	if math.Abs(n) <= 1<<31 && math.Float64bits(float64(int32(int64(n)))) == math.Float64bits(n) {
		w.Data = binary.AppendVarint(append(w.Data, tagInt32), int64(n))
		return
	}
	w.tagged(tagDouble)
	w.Double(n)
}

func (w *Writer) bigInt(tag byte, v goja.Value) {
	n := v.Export().(*big.Int)
	digits := n.FillBytes(make([]byte, (n.BitLen()+63)/64*8))
	slices.Reverse(digits)
	w.tagged(tag, len(digits)<<1|max(-n.Sign(), 0))
	w.Data = append(w.Data, digits...)
}

func (w *Writer) text(s goja.String) {
	encoding, tag := codec.Latin1, byte(tagLatin1)
	if _, units := engine.StringUnits(s); slices.ContainsFunc(units, func(unit uint16) bool { return unit > 0xFF }) {
		encoding, tag = codec.UTF16LE, tagUTF16
		if start := len(w.Data) + 1 + len(binary.AppendUvarint(nil, uint64(2*len(units)))); start%2 != 0 {
			w.tagged(tagPadding)
		}
	}
	size := encoding.ByteLength(s)
	w.tagged(tag, size)
	w.Data = append(w.Data, make([]byte, size)...)
	encoding.Write(w.Data[len(w.Data)-size:], s)
}

func (w *Writer) object(o *goja.Object) {
	if number, seen := w.numbers[o]; seen {
		w.tagged(tagReference, number)
		return
	}
	kind := engine.KindOf(o)
	isHost := kind != engine.KindProxy && w.host.IsHostObject(o, kind)
	view, isView := engine.ViewOf(o)
	if isView && !isHost {
		w.object(view.Buffer)
	}
	switch w.numbers[o] = len(w.numbers); {
	case isHost:
		w.tagged(tagHost)
		w.host.WriteHostObject(o)
	case isView:
		w.view(view)
	default:
		w.contents(o, kind)
	}
}

func (w *Writer) contents(o *goja.Object, kind engine.Kind) {
	switch kind {
	case engine.KindObject:
		w.tagged(tagObject)
		w.tagged(tagObjectEnd, w.properties(o, engine.OwnStringKeys(o, false)))
	case engine.KindArray:
		w.array(o)
	case engine.KindMap:
		w.entries(o, tagMap, tagMapEnd)
	case engine.KindSet:
		w.entries(o, tagSet, tagSetEnd)
	case engine.KindDate:
		w.tagged(tagDate)
		w.Double(engine.Unbox(o).ToFloat())
	case engine.KindRegExp:
		w.regExp(o)
	case engine.KindBoxed:
		w.boxed(o)
	case engine.KindError:
		w.error(o)
	case engine.KindArrayBuffer:
		w.buffer(o)
	case engine.KindSharedArrayBuffer:
		w.tagged(tagSharedBuffer, w.host.SharedBufferID(o))
	default:
		panic(w.refuse(o))
	}
}

func (w *Writer) properties(o *goja.Object, keys []goja.Value) (count int) {
	for _, key := range keys {
		if !goja.IsString(key) || !engine.HasOwn(o, key) { // a getter may have removed it
			continue
		}
		if index, isIndex := asIndex(key.(goja.String)); isIndex {
			w.number(float64(index))
		} else {
			w.Value(key)
		}
		w.Value(engine.GetKey(o, key))
		count++
	}
	return count
}

func asIndex(key goja.String) (index uint64, ok bool) {
	if key.Length() == 0 || key.CharAt(0) > '9' {
		return 0, false
	}
	index, err := strconv.ParseUint(key.String(), 10, 32)
	return index, err == nil && index < math.MaxUint32 && strconv.FormatUint(index, 10) == key.String()
}

func (w *Writer) array(o *goja.Object) {
	length := int(realm.Get(o, "length").ToInteger())
	for i := range length {
		if element, _ := engine.OwnProperty(o, engine.Integer(i)); !element.Enumerable {
			w.tagged(tagSparse, length)
			w.tagged(tagSparseEnd, w.properties(o, engine.OwnStringKeys(o, false)), length)
			return
		}
	}
	w.tagged(tagDense, length)
	for i := range length {
		w.Value(engine.GetKey(o, engine.Integer(i)))
	}
	w.tagged(tagDenseEnd, w.properties(o, engine.NonIndexKeys(o, false)), length)
}

func (w *Writer) entries(o *goja.Object, start, end byte) {
	items, _ := engine.Entries(o)
	w.tagged(start)
	for _, item := range items {
		w.Value(item)
	}
	w.tagged(end, len(items))
}

func (w *Writer) regExp(o *goja.Object) {
	source, flags := engine.RegExpParts(o)
	w.tagged(tagRegExp)
	w.Value(source)
	var bits uint64
	for _, flag := range flags.String() {
		bits |= 1 << strings.IndexRune(regExpFlags, flag)
	}
	w.Uint(bits)
}

func (w *Writer) boxed(o *goja.Object) {
	switch v := engine.Unbox(o); realm.TypeOf(v) {
	case "boolean":
		w.boolean(v, tagBoxedTrue, tagBoxedFalse)
	case "number":
		w.tagged(tagBoxedNumber)
		w.Double(v.ToFloat())
	case "bigint":
		w.bigInt(tagBoxedBigInt, v)
	case "string":
		w.tagged(tagBoxedString)
		w.Value(v)
	default:
		panic(w.refuse(o))
	}
}

func (w *Writer) error(o *goja.Object) {
	w.tagged(tagError)
	if class := slices.Index(errorTags.classes, realm.Get(o, "name").String()); class >= 0 {
		w.tagged(errorTags.letters[class])
	}
	if message, found := engine.OwnProperty(o, w.String("message")); found && message.Getter == nil {
		w.tagged(tagMessage)
		w.Value(engine.FromText(engine.Text(message.Value)))
	}
	if stack := realm.Get(o, "stack"); goja.IsString(stack) {
		w.tagged(tagStack)
		w.Value(stack)
	}
	if cause, found := engine.OwnProperty(o, w.String("cause")); found && cause.Getter == nil {
		w.tagged(tagCause)
		w.Value(cause.Value)
	}
	w.tagged(tagErrorEnd)
}

func (w *Writer) buffer(o *goja.Object) {
	if id, transferred := w.Transferred[o]; transferred {
		w.tagged(tagTransferredBuffer, id)
		return
	}
	data, detached := engine.BufferBytes(o)
	if detached {
		panic(w.host.Refuse("An ArrayBuffer is detached and could not be cloned."))
	}
	if _, maxLength := engine.BufferTraits(o); maxLength >= 0 {
		w.tagged(tagResizableBuffer, len(data), maxLength)
	} else {
		w.tagged(tagBuffer, len(data))
	}
	w.Data = append(w.Data, data...)
}

func (w *Writer) view(view engine.View) {
	flags := 0
	data, _ := engine.BufferBytes(view.Buffer)
	if _, maxLength := engine.BufferTraits(view.Buffer); maxLength >= 0 {
		if flags = viewOfResizable; view.ByteOffset+view.ByteLength == len(data) {
			flags |= viewTracksLength
		}
	}
	w.tagged(tagView, int(viewTags.letters[slices.Index(viewTags.classes, view.Type)]), view.ByteOffset, view.ByteLength, flags)
}
