package goja

import (
	"math"
	"math/big"
	"runtime"
	"slices"
	"sync"
	"time"
	"weak"
)

// atomicsLock makes the operations atomic between runtimes that share memory. It guards atomicWaiters.
var (
	atomicsLock   sync.Mutex
	atomicWaiters = map[*byte][]*atomicWaiter{}
)

type atomicWaiter struct{ wake func() }

func (r *Runtime) getAtomics() *Object {
	return r.lazyIntrinsic("Atomics", func(atomics *Object) {
		o := newBaseObjectObj(atomics, r.global.ObjectPrototype, classObject)
		o._putSym(SymToStringTag, valueProp(asciiString("Atomics"), false, false, true))
		modifier := func(name string, combine func(old, operand int64) int64) {
			r.putMethod(o, name, 3, func(call FunctionCall) Value {
				cell := r.atomicCell(call, false)
				operand := lowBits(cell.convert(call.Argument(2)))
				return cell.update(func(old int64) int64 { return combine(old, operand) })
			})
		}
		modifier("add", func(old, operand int64) int64 { return old + operand })
		modifier("sub", func(old, operand int64) int64 { return old - operand })
		modifier("and", func(old, operand int64) int64 { return old & operand })
		modifier("or", func(old, operand int64) int64 { return old | operand })
		modifier("xor", func(old, operand int64) int64 { return old ^ operand })
		modifier("exchange", func(_, operand int64) int64 { return operand })
		r.putMethod(o, "load", 2, func(call FunctionCall) Value {
			return r.atomicCell(call, false).update(func(old int64) int64 { return old })
		})
		r.putMethod(o, "store", 3, func(call FunctionCall) Value {
			cell := r.atomicCell(call, false)
			v := cell.convert(call.Argument(2))
			cell.update(func(int64) int64 { return lowBits(v) })
			return v
		})
		r.putMethod(o, "compareExchange", 4, r.atomics_compareExchange)
		r.putMethod(o, "isLockFree", 1, func(call FunctionCall) Value {
			return r.toBoolean(slices.Contains([]int64{1, 2, 4, 8}, call.Argument(0).ToInteger()))
		})
		r.putMethod(o, "pause", 0, r.atomics_pause)
		r.putMethod(o, "wait", 4, r.atomics_wait)
		r.putMethod(o, "waitAsync", 4, r.atomics_waitAsync)
		r.putMethod(o, "notify", 3, r.atomics_notify)
	})
}

// atomicCell is one element of an integer typed array.
type atomicCell struct {
	array *typedArrayObject
	index int
}

const invalidAtomicIndex = "Invalid atomic access index"

func (r *Runtime) atomicArray(v Value, waitable bool) *typedArrayObject {
	if o, ok := v.(*Object); ok {
		if array, ok := o.self.(*typedArrayObject); ok {
			array.viewedArrayBuf.ensureNotDetached(true)
			switch array.typedArray.(type) {
			case *int32Array, *bigInt64Array:
				return array
			case *int8Array, *uint8Array, *int16Array, *uint16Array, *uint32Array, *bigUint64Array:
				if !waitable {
					return array
				}
			}
		}
		v = r.objectproto_toString(FunctionCall{This: v})
	}
	if waitable {
		panic(r.NewTypeError("%s is not an int32 or BigInt64 typed array.", v.String()))
	}
	panic(r.NewTypeError("%s is not an integer typed array.", v.String()))
}

func (r *Runtime) atomicCell(call FunctionCall, waitable bool) atomicCell {
	array := r.atomicArray(call.Argument(0), waitable)
	length := array.length
	index := toIndexOr(call.Argument(1), invalidAtomicIndex)
	if index >= length {
		panic(rangeError(invalidAtomicIndex))
	}
	return atomicCell{array, index}
}

func (c atomicCell) convert(v Value) Value {
	if c.array.isBigInt() {
		return toBigInt(v)
	}
	if number := math.Trunc(v.ToNumber().ToFloat()); number != 0 && !math.IsNaN(number) {
		return floatToValue(number)
	}
	return _positiveZero
}

func lowBits(integer Value) int64 {
	if n, ok := integer.(*valueBigInt); ok {
		return int64(new(big.Int).And((*big.Int)(n), new(big.Int).SetUint64(math.MaxUint64)).Uint64())
	}
	return int64(toInt32(integer))
}

func (c atomicCell) get() Value { return c.array.typedArray.get(c.array.offset + c.index) }

func (c atomicCell) address() *byte {
	return &c.array.viewedArrayBuf.data[(c.array.offset+c.index)*c.array.elemSize]
}

// update replaces the element and returns what it was.
func (c atomicCell) update(change func(old int64) int64) Value {
	c.array.viewedArrayBuf.ensureNotDetached(true)
	if c.index >= c.array.length {
		panic(rangeError(invalidAtomicIndex))
	}
	atomicsLock.Lock()
	defer atomicsLock.Unlock()
	old := c.get()
	if bits := change(lowBits(old)); c.array.isBigInt() {
		c.array.typedArray.set(c.array.offset+c.index, (*valueBigInt)(big.NewInt(bits)))
	} else {
		c.array.typedArray.set(c.array.offset+c.index, valueInt(int32(bits)))
	}
	return old
}

func (r *Runtime) atomics_compareExchange(call FunctionCall) Value {
	cell := r.atomicCell(call, false)
	expected := lowBits(cell.convert(call.Argument(2)))
	replacement := lowBits(cell.convert(call.Argument(3)))
	unusedBits := 64 - 8*cell.array.elemSize
	return cell.update(func(old int64) int64 {
		if old<<unusedBits == expected<<unusedBits {
			return replacement
		}
		return old
	})
}

func (r *Runtime) atomics_pause(call FunctionCall) Value {
	if call.Argument(0) != _undefined && !r.number_isInteger(call).ToBoolean() {
		panic(r.NewTypeError("Atomics.pause argument must be undefined or an integer"))
	}
	runtime.Gosched()
	return _undefined
}

const (
	waitOK       = asciiString("ok")
	waitTimedOut = asciiString("timed-out")
)

// startWaiting returns the outcome if it is known at once. Otherwise done gets it, once, on any
// goroutine, unless cancel is called first.
func (r *Runtime) startWaiting(call FunctionCall, done func(outcome Value)) (outcome Value, cancel func() bool) {
	if array := r.atomicArray(call.Argument(0), true); !array.viewedArrayBuf.shared {
		panic(r.NewTypeError("%s is not a shared typed array.", r.objectproto_toString(FunctionCall{This: array.val})))
	}
	cell := r.atomicCell(call, true)
	expected := lowBits(cell.convert(call.Argument(2)))
	timeout := call.Argument(3).ToNumber().ToFloat() * float64(time.Millisecond)

	atomicsLock.Lock()
	defer atomicsLock.Unlock()
	if lowBits(cell.get()) != expected {
		return asciiString("not-equal"), nil
	}
	if timeout <= 0 {
		return waitTimedOut, nil
	}
	address, waiter := cell.address(), &atomicWaiter{wake: func() { done(waitOK) }}
	atomicWaiters[address] = append(atomicWaiters[address], waiter)
	cancel = func() bool {
		return len(takeWaiters(address, func(w *atomicWaiter) bool { return w == waiter })) > 0
	}
	if timeout < math.MaxInt64 {
		time.AfterFunc(time.Duration(timeout), func() {
			if cancel() {
				done(waitTimedOut)
			}
		})
	}
	return nil, cancel
}

func takeWaiters(address *byte, wanted func(*atomicWaiter) bool) (taken []*atomicWaiter) {
	atomicsLock.Lock()
	defer atomicsLock.Unlock()
	var left []*atomicWaiter
	for _, waiter := range atomicWaiters[address] {
		if wanted(waiter) {
			taken = append(taken, waiter)
		} else {
			left = append(left, waiter)
		}
	}
	if atomicWaiters[address] = left; left == nil {
		delete(atomicWaiters, address)
	}
	return taken
}

func (r *Runtime) atomics_wait(call FunctionCall) Value {
	outcomes := make(chan Value, 1)
	outcome, cancel := r.startWaiting(call, func(outcome Value) { outcomes <- outcome })
	if outcome != nil {
		return outcome
	}
	defer cancel()
	for {
		select {
		case outcome := <-outcomes:
			return outcome
		case <-time.After(10 * time.Millisecond):
			r.vm.poll()
		}
	}
}

func (r *Runtime) atomics_waitAsync(call FunctionCall) Value {
	pending := r.newPromiseCapability(r.getPromise())
	// The list of waiters outlives the runtime, so it must not be what keeps the promise alive.
	pointer := weak.Make(pending)
	outcome, _ := r.startWaiting(call, func(outcome Value) {
		if pending := pointer.Value(); pending != nil {
			agent := pending.promise.runtime.agent
			agent.postTask(func() {
				delete(agent.asyncWaits, pending)
				pending.resolve(outcome)
			})
		}
	})
	result := r.NewObject()
	result.self._putProp("async", r.toBoolean(outcome == nil), true, true, true)
	if outcome == nil {
		if r.agent.asyncWaits == nil {
			r.agent.asyncWaits = map[*promiseCapability]struct{}{}
		}
		r.agent.asyncWaits[pending], outcome = struct{}{}, pending.promise
	}
	result.self._putProp("value", outcome, true, true, true)
	return result
}

func (r *Runtime) atomics_notify(call FunctionCall) Value {
	cell := r.atomicCell(call, true)
	count := int64(math.MaxInt64)
	if arg := call.Argument(2); arg != _undefined {
		count = max(arg.ToInteger(), 0)
	}
	if !cell.array.viewedArrayBuf.shared {
		return _positiveZero
	}
	woken := takeWaiters(cell.address(), func(*atomicWaiter) bool {
		count--
		return count >= 0
	})
	for _, waiter := range woken {
		waiter.wake()
	}
	return valueInt(len(woken))
}
