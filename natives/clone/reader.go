package clone

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/buffer/codec"
	"nodeglass/natives/util/types"
)

// oldestVersion is the first whose host objects have a tag of their own.
const oldestVersion = 13

// ReaderHost supplies what the data only refers to.
type ReaderHost interface {
	ReadHostObject() goja.Value
	// BufferByID returns a transferred or a shared buffer, or nil.
	BufferByID(id int, shared bool) *goja.Object
}

// Reader deserializes values. It throws for data that is cut short or makes no sense.
type Reader struct {
	*loader.Process
	host    ReaderHost
	data    []byte
	Offset  int
	Version int
	objects []goja.Value // by number; nil while one is being read
}

// NewReader returns a Reader at the start of data.
func NewReader(p *loader.Process, host ReaderHost, data []byte) *Reader {
	return &Reader{Process: p, host: host, data: data, Version: formatVersion}
}

func (r *Reader) expect(condition bool) {
	if !condition {
		panic(r.NewError(realm.Error, "Unable to deserialize cloned data."))
	}
}

// Header reads the version of the format.
func (r *Reader) Header() {
	if r.Version = 0; r.skip(tagVersion) {
		r.Version = r.size()
	}
	if r.Version < oldestVersion || r.Version > formatVersion {
		panic(r.NewError(realm.Error, "Unable to deserialize cloned data due to invalid or unsupported version."))
	}
}

// Bytes reads raw bytes, without copying them.
func (r *Reader) Bytes(count int) []byte {
	r.expect(count >= 0 && count <= len(r.data)-r.Offset)
	r.Offset += count
	return r.data[r.Offset-count : r.Offset]
}

// Uint reads a number of variable length.
func (r *Reader) Uint() uint64 {
	n, size := binary.Uvarint(r.data[r.Offset:])
	r.expect(size > 0)
	r.Offset += size
	return n
}

// Double reads a floating-point number.
func (r *Reader) Double() float64 {
	return math.Float64frombits(binary.LittleEndian.Uint64(r.Bytes(8)))
}

func (r *Reader) size() int { return int(uint32(r.Uint())) }

// skip reads the next tag only if it is the given one.
func (r *Reader) skip(tag byte) bool {
	at := r.Offset
	for at < len(r.data) && r.data[at] == tagPadding {
		at++
	}
	if at == len(r.data) || r.data[at] != tag {
		return false
	}
	r.Offset = at + 1
	return true
}

// Value reads a value and all that it holds.
func (r *Reader) Value() goja.Value {
	tag := r.Bytes(1)[0]
	for tag == tagPadding {
		tag = r.Bytes(1)[0]
	}
	if v := r.primitive(tag); v != nil {
		return v
	}
	var number int
	if tag == tagReference {
		number = r.size()
		r.expect(number < len(r.objects) && r.objects[number] != nil)
	} else {
		engine.Poll(r.Runtime)
		engine.Descend(r.Runtime)
		number, r.objects = len(r.objects), append(r.objects, nil)
		o := r.object(tag)
		r.objects[number] = o
		engine.Ascend(r.Runtime)
	}
	if v := r.objects[number]; !types.IsAnyArrayBuffer(v) || !r.skip(tagView) {
		return v
	}
	view := r.view(r.objects[number])
	r.objects = append(r.objects, view)
	return view
}

// primitive returns nil for the tag of an object.
func (r *Reader) primitive(tag byte) goja.Value {
	switch tag {
	case tagUndefined:
		return realm.Undefined
	case tagNull:
		return realm.Null
	case tagTrue, tagFalse:
		return r.ToValue(tag == tagTrue)
	case tagInt32:
		zigzag := r.size()
		return engine.Integer(zigzag>>1 ^ -(zigzag & 1))
	case tagUint32:
		return engine.Integer(r.size())
	case tagDouble:
		return engine.Number(r.Double())
	case tagBigInt:
		header := r.size()
		digits := slices.Clone(r.Bytes(header >> 1))
		slices.Reverse(digits)
		n := new(big.Int).SetBytes(digits)
		if header&1 != 0 {
			n.Neg(n)
		}
		return r.ToValue(n)
	case tagLatin1:
		return codec.Latin1.Decode(&r.Realm, r.Bytes(r.size()))
	case tagUTF16:
		return codec.UTF16LE.Decode(&r.Realm, r.Bytes(r.size()))
	case tagUTF8:
		return codec.UTF8.Decode(&r.Realm, r.Bytes(r.size()))
	}
	return nil
}

func (r *Reader) text() goja.Value {
	engine.Descend(r.Runtime)
	v := r.Value()
	engine.Ascend(r.Runtime)
	r.expect(goja.IsString(v))
	return v
}

// opened makes the object that is being read known to its own contents.
func (r *Reader) opened(o *goja.Object) *goja.Object {
	r.objects[len(r.objects)-1] = o
	return o
}

func (r *Reader) object(tag byte) goja.Value {
	switch tag {
	case tagObject:
		return r.properties(r.opened(r.NewObject()), tagObjectEnd)
	case tagDense, tagSparse:
		return r.array(tag == tagDense)
	case tagMap:
		return r.entries("Map", tagMapEnd)
	case tagSet:
		return r.entries("Set", tagSetEnd)
	case tagDate:
		return r.Construct(r.Intrinsic("Date"), engine.Number(r.Double()))
	case tagRegExp:
		return r.regExp()
	case tagBoxedTrue, tagBoxedFalse:
		return r.ToValue(tag == tagBoxedTrue).ToObject(r.Runtime)
	case tagBoxedNumber:
		return r.primitive(tagDouble).ToObject(r.Runtime)
	case tagBoxedBigInt:
		return r.primitive(tagBigInt).ToObject(r.Runtime)
	case tagBoxedString:
		return r.text().ToObject(r.Runtime)
	case tagError:
		return r.error()
	case tagBuffer, tagResizableBuffer:
		length, maxLength := r.size(), -1
		if tag == tagResizableBuffer {
			maxLength = r.size()
			r.expect(maxLength >= length)
		}
		return engine.NewBuffer(r.Runtime, slices.Clone(r.Bytes(length)), false, maxLength)
	case tagTransferredBuffer, tagSharedBuffer:
		buffer := r.host.BufferByID(r.size(), tag == tagSharedBuffer)
		r.expect(buffer != nil)
		return buffer
	}
	r.expect(tag == tagHost)
	return r.host.ReadHostObject()
}

func (r *Reader) properties(o *goja.Object, end byte) *goja.Object {
	count := 0
	for ; !r.skip(end); count++ {
		key := r.Value()
		r.expect(goja.IsString(key) || goja.IsNumber(key))
		engine.DefineKey(o, key, r.Value())
	}
	r.expect(r.size() == count)
	return o
}

func (r *Reader) array(dense bool) *goja.Object {
	array, length, end := r.opened(r.Array()), r.size(), byte(tagSparseEnd)
	if dense {
		end = tagDenseEnd
		for i := range length {
			if !r.skip(tagHole) {
				engine.DefineKey(array, engine.Integer(i), r.Value())
			}
		}
	}
	r.Set(r.properties(array, end), "length", length)
	r.expect(r.size() == length)
	return array
}

func (r *Reader) entries(class string, end byte) *goja.Object {
	o, count := r.opened(r.Construct(r.Intrinsic(class))), 0
	for ; !r.skip(end); count++ {
		if key := r.Value(); class == "Set" {
			engine.Insert(o, key, nil)
		} else {
			engine.Insert(o, key, r.Value())
			count++
		}
	}
	r.expect(r.size() == count)
	return o
}

func (r *Reader) regExp() *goja.Object {
	source, bits, flags := r.text(), r.size(), ""
	for i, flag := range regExpFlags {
		if bits&(1<<i) != 0 {
			flags += string(flag)
		}
	}
	return r.Construct(r.Intrinsic("RegExp"), source, r.String(flags))
}

func (r *Reader) error() *goja.Object {
	class := "Error"
	for i, letter := range []byte(errorTags.letters) {
		if r.skip(letter) {
			class = errorTags.classes[i]
			break
		}
	}
	err := r.opened(r.Construct(r.Intrinsic(class)))
	r.Set(err, "stack", realm.Undefined)
	for !r.skip(tagErrorEnd) {
		switch {
		case r.skip(tagMessage):
			r.Define(err, "message", r.text(), realm.Hidden)
		case r.skip(tagStack):
			r.Set(err, "stack", r.text())
		default:
			r.expect(r.skip(tagCause))
			r.Define(err, "cause", r.Value(), realm.Hidden)
		}
	}
	return err
}

func (r *Reader) view(buffer goja.Value) *goja.Object {
	index := strings.IndexByte(viewTags.letters, r.Bytes(1)[0])
	r.expect(index >= 0)
	class, offset, size := r.Intrinsic(viewTags.classes[index]), r.size(), r.size()
	if r.Version > oldestVersion && r.size()&viewTracksLength != 0 {
		return r.Construct(class, buffer, engine.Integer(offset))
	}
	elementSize := max(int(realm.Get(class, "BYTES_PER_ELEMENT").ToInteger()), 1)
	return r.Construct(class, buffer, engine.Integer(offset), engine.Integer(size/elementSize))
}
