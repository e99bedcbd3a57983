package goja

import (
	"slices"
	"weak"
)

// resizableBuffer updates a buffer's views when its length changes, so that reading and writing
// an element costs what it does on any other buffer.
//
// The language treats a view that no longer fits just as one whose buffer is detached. Such a
// view is therefore pointed at a detached stand-in until it fits again.
type resizableBuffer struct {
	maxLength int
	views     []resizableView
}

type resizableView struct {
	view weak.Pointer[Object]
	// byteLength is tracksLength for a view that reaches to the end of the buffer.
	byteLength int
}

const tracksLength = -1

// addView notes a new view, which was made with the given constructor arguments.
func (b *arrayBufferObject) addView(view *Object, byteLength int, args []Value) {
	state := b.resizable
	if state == nil {
		return
	}
	if len(args) < 3 || nilSafe(args[2]) == _undefined {
		byteLength = tracksLength
		if array, ok := view.self.(*typedArrayObject); ok {
			array.tracksLength = true
		}
	}
	if len(state.views) == cap(state.views) {
		state.views = slices.DeleteFunc(state.views, func(v resizableView) bool { return v.view.Value() == nil })
		state.views = slices.Grow(state.views, len(state.views))
	}
	added := resizableView{weak.Make(view), byteLength}
	state.views = append(state.views, added)
	added.update(b)
}

func (b *arrayBufferObject) resize(length int) {
	b.data = resizeBytes(b.data, length, min(2*length, b.resizable.maxLength))
	for _, view := range b.resizable.views {
		view.update(b)
	}
}

// resizeBytes cuts data or pads it with zeros. If data has to move, it gets the given capacity.
func resizeBytes(data []byte, length, capacity int) []byte {
	if length > cap(data) {
		moved := allocByteSlice(capacity)[:length]
		copy(moved, data)
		return moved
	}
	clear(data[min(len(data), length):length])
	return data[:length]
}

func (v resizableView) update(b *arrayBufferObject) {
	object := v.view.Value()
	if object == nil {
		return
	}
	switch view := object.self.(type) {
	case *typedArrayObject:
		view.viewedArrayBuf, view.length = v.fit(b, view.offset*view.elemSize)
		view.length /= view.elemSize
	case *dataViewObject:
		view.viewedArrayBuf, view.byteLen = v.fit(b, view.byteOffset)
	}
}

func (v resizableView) fit(b *arrayBufferObject, byteOffset int) (viewed *arrayBufferObject, byteLength int) {
	switch room := len(b.data) - byteOffset; {
	case room < max(v.byteLength, 0):
		return &arrayBufferObject{baseObject: baseObject{val: b.val}, detached: true}, 0
	case v.byteLength == tracksLength:
		return b, room
	}
	return b, v.byteLength
}

// remaining returns how many of the count elements from start are still there after user code ran.
func (a *typedArrayObject) remaining(start, count int) int {
	if a.viewedArrayBuf.detached {
		return 0
	}
	return max(min(count, a.length-start), 0)
}

// elementAt reads as a property access does: past the end is undefined.
func (a *typedArrayObject) elementAt(index int) Value { return nilSafe(a._getIdx(index)) }
