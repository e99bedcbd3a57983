package buffer

import (
	"fmt"
	"math"
	"math/big"
	"strconv"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

// The widest integer that is read as a number has six bytes.
const maxIntegerSize = 6

// field is a way in which a number is stored.
type field struct {
	size                     int // 0 if an argument gives it
	signed, float, bigEndian bool
}

func addNumberMethods(methods map[string]method) {
	add := func(name string, f field) {
		methods["read"+name], methods["write"+name] = f.read, f.write
	}
	for prefix, signed := range map[string]bool{"Int": true, "UInt": false} {
		add(prefix+"8", field{size: 1, signed: signed})
		for order, bigEndian := range map[string]bool{"BE": true, "LE": false} {
			add(prefix+order, field{0, signed, false, bigEndian})
			add(prefix+"16"+order, field{2, signed, false, bigEndian})
			add(prefix+"32"+order, field{4, signed, false, bigEndian})
			add("Big"+prefix+"64"+order, field{8, signed, false, bigEndian})
			add("Float"+order, field{4, true, true, bigEndian})
			add("Double"+order, field{8, true, true, bigEndian})
		}
	}
}

// resolve takes the size from the arguments, if need be. They start with the offset.
func (f field) resolve(b *buffers, offset, size goja.Value) (field, goja.Value) {
	if f.size == 0 {
		f.size = b.wantBounded(size, "byteLength", 1, maxIntegerSize)
	} else if goja.IsUndefined(offset) {
		offset = engine.Integer(0)
	}
	return f, offset
}

func (b *buffers) wantBounded(v goja.Value, name string, low, high int) int {
	switch n := b.WantNumber(v, name); {
	case n != math.Floor(n):
		panic(b.OutOfRange(name, "an integer", v))
	case high < 0:
		panic(b.outOfBounds(""))
	case n < float64(low) || n > float64(high):
		panic(b.OutOfRange(name, fmt.Sprintf(">= %d and <= %d", low, high), v))
	default:
		return int(n)
	}
}

func (f field) place(b *buffers, this, offset goja.Value) (data []byte, end int) {
	data = b.bytesOf(this)
	start := b.wantBounded(offset, "offset", 0, len(data)-f.size)
	return data[start : start+f.size], start + f.size
}

// shift is the position in the number of the byte at index i.
func (f field) shift(i int) int {
	if f.bigEndian {
		return 8 * (f.size - 1 - i)
	}
	return 8 * i
}

func (f field) read(b *buffers, call goja.FunctionCall) goja.Value {
	if f.size == 0 {
		b.WantNumber(call.Argument(0), "offset")
	}
	f, offset := f.resolve(b, call.Argument(0), call.Argument(1))
	data, _ := f.place(b, call.This, offset)
	var bits uint64
	for i, c := range data {
		bits |= uint64(c) << f.shift(i)
	}
	unused := 64 - 8*f.size
	switch {
	case f.float && f.size == 4:
		return engine.Number(float64(math.Float32frombits(uint32(bits))))
	case f.float:
		return engine.Number(math.Float64frombits(bits))
	case f.size == 8 && f.signed:
		return b.ToValue(big.NewInt(int64(bits)))
	case f.size == 8:
		return b.ToValue(new(big.Int).SetUint64(bits))
	case f.signed:
		return engine.Integer(int(int64(bits<<unused) >> unused))
	}
	return engine.Integer(int(bits))
}

func (f field) write(b *buffers, call goja.FunctionCall) goja.Value {
	f, offset := f.resolve(b, call.Argument(1), call.Argument(2))
	bits := f.bitsOf(b, call.Argument(0))
	data, end := f.place(b, call.This, offset)
	for i := range data {
		data[i] = byte(bits >> f.shift(i))
	}
	return engine.Integer(end)
}

func (f field) bitsOf(b *buffers, v goja.Value) uint64 {
	if f.size == 8 && !f.float {
		return f.bitsOfBigInt(b, v)
	}
	n := v.ToFloat()
	switch low, high := f.limits(); {
	case math.IsNaN(n) && f.float && f.size == 8:
		return 0x7FF8 << 48 // the NaN that V8 writes
	case f.float && f.size == 8:
		return math.Float64bits(n)
	case f.float:
		return uint64(math.Float32bits(float32(n)))
	case math.IsNaN(n):
		return 0
	case n < float64(low) || n > float64(high):
		panic(b.OutOfRange("value", f.describeRange(), engine.Number(n)))
	}
	return uint64(int64(n))
}

func (f field) bitsOfBigInt(b *buffers, v goja.Value) uint64 {
	if !goja.IsBigInt(v) {
		panic(b.NewTypeError("Cannot mix BigInt and other types, use explicit conversions"))
	}
	switch n := v.Export().(*big.Int); {
	case f.signed && n.IsInt64():
		return uint64(n.Int64())
	case !f.signed && n.IsUint64():
		return n.Uint64()
	}
	panic(b.OutOfRange("value", f.describeRange(), v))
}

func (f field) limits() (low, high int64) {
	if f.signed {
		return -1 << (8*f.size - 1), 1<<(8*f.size-1) - 1
	}
	return 0, 1<<(8*f.size) - 1
}

func (f field) describeRange() string {
	if low, high := f.limits(); f.size <= 4 {
		return fmt.Sprintf(">= %d and <= %d", low, high)
	}
	suffix := ""
	if f.size == 8 {
		suffix = "n"
	}
	power := func(exponent int) string { return "2" + suffix + " ** " + strconv.Itoa(exponent) + suffix }
	if f.signed {
		return ">= -(" + power(8*f.size-1) + ") and < " + power(8*f.size-1)
	}
	return ">= 0" + suffix + " and < " + power(8*f.size)
}
