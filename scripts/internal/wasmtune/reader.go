package wasmtune

import "fmt"

// A reader consumes bytes. After an error it has none left.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail(format string, args ...any) {
	if r.rest = nil; r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

func (r *reader) take(count int64) []byte {
	if count < 0 || count > int64(len(r.rest)) {
		r.fail("the module ends too soon")
		return make([]byte, 1)
	}
	taken := r.rest[:count]
	r.rest = r.rest[count:]
	return taken
}

// sized takes some content that is preceded by its length.
func (r *reader) sized() []byte { return r.take(r.unsigned()) }

func (r *reader) unsigned() int64 {
	value, _ := r.leb128()
	return value
}

func (r *reader) signed() int64 {
	value, bits := r.leb128()
	spare := max(64-bits, 0)
	return value << spare >> spare
}

func (r *reader) leb128() (value int64, bits int) {
	for {
		b := r.take(1)[0]
		value |= int64(b&0x7F) << bits
		if bits += 7; b < 0x80 {
			return value, bits
		}
	}
}
