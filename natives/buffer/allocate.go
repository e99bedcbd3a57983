package buffer

import (
	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

const poolAlignment = 8

// pool is the ArrayBuffer that small Buffers share, which saves each an object of its own.
type pool struct {
	buffer *goja.Object
	bytes  []byte
	used   int
}

// Untransferable returns the process's WeakSet of objects that may not be transferred. The pools are in it.
func Untransferable(p *loader.Process) *goja.Object {
	type marks struct{ set *goja.Object }
	return loader.Local(p, func(p *loader.Process) *marks { return &marks{p.Construct(p.Intrinsic("WeakSet"))} }).set
}

func (b *buffers) wantSize(v goja.Value) int {
	return int(b.WantNumberIn(v, "size", 0, realm.MaxSafeInteger))
}

// newMemory goes through the constructor, which refuses sizes that would exhaust the memory.
func (b *buffers) newMemory(size int) *goja.Object {
	return b.Construct(b.Intrinsic("ArrayBuffer"), engine.Integer(size))
}

// allocate returns a Buffer of zeros that has its ArrayBuffer to itself.
func (b *buffers) allocate(size int) *goja.Object {
	return engine.NewByteView(b.newMemory(size), 0, size, b.prototype)
}

// filled returns a Buffer of up to size bytes, as many as write says that it has written.
// write must not run JavaScript.
func (b *buffers) filled(size int, write func(target []byte) int) *goja.Object {
	poolSize := int(uint32(realm.Get(b.class, "poolSize").ToInteger()))
	if size == 0 || size >= poolSize/2 {
		memory := b.newMemory(size)
		bytes, _ := engine.BufferBytes(memory)
		return engine.NewByteView(memory, 0, write(bytes), b.prototype)
	}
	if size > len(b.pool.bytes)-b.pool.used || b.poolIsDetached() {
		b.pool = pool{buffer: b.newMemory(poolSize)}
		b.pool.bytes, _ = engine.BufferBytes(b.pool.buffer)
		b.Invoke(Untransferable(b.Process), "add", b.pool.buffer)
	}
	start := b.pool.used
	size = write(b.pool.bytes[start : start+size])
	b.pool.used += (size + poolAlignment - 1) &^ (poolAlignment - 1)
	return engine.NewByteView(b.pool.buffer, start, size, b.prototype)
}

func (b *buffers) poolIsDetached() bool {
	_, detached := engine.BufferBytes(b.pool.buffer)
	return detached
}

func (b *buffers) copyOf(data []byte) *goja.Object {
	return b.filled(len(data), func(target []byte) int { return copy(target, data) })
}

// viaUint8Array makes a Buffer of whatever that constructor takes.
func (b *buffers) viaUint8Array(args ...goja.Value) *goja.Object {
	buffer := b.Construct(b.Intrinsic("Uint8Array"), args...)
	realm.Must(buffer.SetPrototype(b.prototype))
	return buffer
}
