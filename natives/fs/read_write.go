package fs

import (
	"fmt"
	"math"
	"math/big"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

const defaultReadSize = 16384

// span is the offset, length and position of read and write, which come as arguments or in an object.
type span struct{ offset, length, position goja.Value }

func spanOf(options goja.Value) span {
	return span{realm.Get(options, "offset"), realm.Get(options, "length"), realm.Get(options, "position")}
}

func (r *request) positionalSpan() span { return span{r.arg(2), r.arg(3), r.arg(4)} }

func (r *request) offset(v goja.Value) int64 {
	if realm.IsNullish(v) {
		return 0
	}
	return r.WantInteger(v, "offset", 0, realm.MaxSafeInteger)
}

// readArguments sorts out (fd), (fd, options), (fd, buffer, options) and (fd, buffer, offset, length, position).
func (r *request) readArguments() (buffer goja.Value, where span) {
	buffer, options := r.arg(1), r.arg(2)
	_, isView := realm.Bytes(buffer)
	switch {
	case !isView && r.form != syncForm && (len(r.args) <= 2 || r.form == handleForm):
		options, buffer = buffer, realm.Get(buffer, "buffer")
		if goja.IsUndefined(buffer) {
			buffer = r.Buffer(make([]byte, defaultReadSize))
		}
	case !realm.IsObject(options) && (len(r.args) > 3 || r.form == handleForm):
		where = r.positionalSpan()
		if goja.IsUndefined(where.length) {
			where.length = realm.Null
		}
		return buffer, where
	default:
		r.WantBytes(buffer, "buffer")
	}
	if !realm.IsNullish(options) {
		r.WantObject(options, "options")
	}
	return buffer, spanOf(options)
}

func read(r *request) step {
	fd := r.descriptor()
	buffer, where := r.readArguments()
	bytes := r.WantBytes(buffer, "buffer")
	offset := r.offset(where.offset)
	room := int64(len(bytes)) - offset
	length := int64(int32(where.length.ToInteger()))
	// Only a FileHandle takes a null length for all the room. Elsewhere it is 0.
	if goja.IsUndefined(where.length) || goja.IsNull(where.length) && r.form == handleForm {
		length = room
	}
	position := r.readPosition(where.position, length)
	r.result, r.echo = r.ToValue(0), buffer
	switch {
	case length == 0:
		return nil
	case len(bytes) == 0:
		panic(r.InvalidArgValue("buffer", buffer, "is empty and cannot be written"))
	case length < 0:
		panic(r.OutOfRange("length", ">= 0", r.ToValue(length)))
	case length > room:
		panic(r.OutOfRange("length", fmt.Sprint("<= ", room), r.ToValue(length)))
	}
	return r.readInto(fd, [][]byte{bytes[offset : offset+length]}, position)
}

func (r *request) readPosition(v goja.Value, length int64) int64 {
	switch {
	case realm.IsNullish(v):
		return vfs.Current
	case goja.IsNumber(v):
		return r.WantInteger(v, "position", vfs.Current, realm.MaxSafeInteger)
	case !goja.IsBigInt(v):
		panic(r.InvalidArgType("position", v, "integer", "bigint"))
	}
	position, last := v.Export().(*big.Int), math.MaxInt64-max(length, 0)
	if !position.IsInt64() || position.Int64() < vfs.Current || position.Int64() > last {
		panic(r.OutOfRange("position", fmt.Sprint(">= -1 && <= ", last), v))
	}
	return position.Int64()
}

// lenientPosition takes anything but a position to mean the current one.
func lenientPosition(v goja.Value) int64 {
	if goja.IsNumber(v) && v.ToInteger() >= 0 && v.ToInteger() <= realm.MaxSafeInteger && v.ToFloat() == float64(v.ToInteger()) {
		return v.ToInteger()
	}
	return vfs.Current
}

func write(r *request) step {
	fd := r.descriptor()
	r.echo = r.arg(1)
	bytes, isView := realm.Bytes(r.echo)
	if !isView {
		return r.writeFrom(fd, [][]byte{r.textToWrite(r.echo, r.arg(3))}, lenientPosition(r.arg(2)))
	}
	where := r.positionalSpan()
	if realm.IsObject(where.offset) || goja.IsNull(where.offset) {
		where = spanOf(where.offset)
	}
	offset := r.offset(where.offset)
	if offset > int64(len(bytes)) {
		panic(r.OutOfRange("offset", fmt.Sprint("<= ", len(bytes)), where.offset))
	}
	bytes = bytes[offset:]
	if goja.IsNumber(where.length) {
		if where.length.ToFloat() > float64(len(bytes)) {
			panic(r.OutOfRange("length", fmt.Sprint("<= ", len(bytes)), where.length))
		}
		if where.length.ToFloat() < 0 {
			panic(r.OutOfRange("length", ">= 0", where.length))
		}
		bytes = bytes[:r.WantInteger(where.length, "length", 0, math.MaxInt32)]
	}
	return r.writeFrom(fd, [][]byte{bytes}, lenientPosition(where.position))
}

func (r *request) buffers() (buffers [][]byte) {
	r.result, r.echo = r.ToValue(0), r.arg(1)
	valid := engine.IsArray(r.echo)
	for i := int64(0); valid && i < realm.Get(r.echo, "length").ToInteger(); i++ {
		var bytes []byte
		bytes, valid = realm.Bytes(r.echo.(*goja.Object).GetIdx(i))
		buffers = append(buffers, bytes)
	}
	if !valid {
		panic(r.InvalidArgType("buffers", r.echo, "ArrayBufferView[]"))
	}
	return buffers
}

func readv(r *request) step {
	fd := r.descriptor()
	return r.readInto(fd, r.buffers(), lenientPosition(r.arg(2)))
}

func writev(r *request) step {
	fd := r.descriptor()
	if buffers := r.buffers(); len(buffers) > 0 {
		return r.writeFrom(fd, buffers, lenientPosition(r.arg(2)))
	}
	return nil
}
