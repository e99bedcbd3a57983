package fs

import (
	"errors"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

// form is the way in which an operation was called.
type form int

const (
	syncForm     form = iota // fs.readSync
	callbackForm             // fs.read
	promiseForm              // fs.promises.readFile
	handleForm               // a FileHandle's read: a promise, on a descriptor
)

// request is one call of an operation, in any form.
//
// An operation checks its arguments, throwing at once, and returns its first step. A step is what Node gives
// to its thread pool. An asynchronous request takes the first step at once and one more in each poll phase,
// so its callback comes after as many turns of the loop as in Node.
type request struct {
	*module
	form form
	args []goja.Value // valid only until the operation returns

	result goja.Value
	echo   goja.Value // the buffer that read and write hand back
	signal goja.Value // checked before each step
	opened int        // a descriptor to close when the request ends, or 0

	next step
	// wait, if set, takes the place of the turn before the next step.
	wait func(resume func())
	done func(err error)
}

type step func() error

// then names the step that follows the running one.
func (r *request) then(next step) { r.next = next }

// idle returns a step that stands for a system call which has nothing to do here.
func (r *request) idle(next step) step {
	return func() error {
		r.then(next)
		return nil
	}
}

func (r *request) runSync(first step) goja.Value {
	defer r.closeOpened()
	for r.next = first; r.next != nil; {
		current := r.next
		r.next = nil
		if err := current(); err != nil {
			panic(r.errorValue(err))
		}
	}
	return r.resultValue()
}

// start runs an asynchronous request. With no first step it has nothing to do, and ends on the next tick.
func (r *request) start(first step, done func(err error)) {
	r.done = done
	if err := r.abortError(); err != nil {
		done(err)
	} else if first == nil {
		r.NextTick(func() { done(nil) })
	} else {
		r.advance(first)
	}
}

func (r *request) advance(current step) {
	r.next, r.wait = nil, nil
	err := r.abortError()
	if err == nil {
		if exception := r.Try(func() { err = current() }); exception != nil {
			err = thrown{exception.Value()}
		}
	}
	switch {
	case err != nil || r.next == nil:
		r.closeOpened()
		r.Loop.Complete(r.resourceKind(), func() { r.done(err) })
	case r.wait != nil:
		r.wait(func() { r.advance(r.next) })
	default:
		r.Loop.Complete(r.resourceKind(), func() { r.advance(r.next) })
	}
}

func (r *request) resourceKind() string {
	if r.form == callbackForm {
		return "FSReqCallback"
	}
	return "FSReqPromise"
}

// await goes on with next once a value, which may be a promise, has been fulfilled.
func (r *request) await(pending goja.Value, next func(goja.Value) error) {
	r.then(func() error { return next(pending) })
	r.wait = func(resume func()) {
		fulfilled := r.procedure(func(call goja.FunctionCall) {
			pending = call.Argument(0)
			resume()
		})
		rejected := r.procedure(func(call goja.FunctionCall) {
			r.then(failWith(thrown{call.Argument(0)}))
			resume()
		})
		r.Invoke(r.Invoke(r.Intrinsic("Promise"), "resolve", pending), "then", fulfilled, rejected)
	}
}

// delegate returns a step that calls an async function, and ends the request as that does.
func (r *request) delegate(fn, this goja.Value, args ...goja.Value) step {
	return func() error {
		r.await(r.Call(fn, this, args...), func(result goja.Value) error {
			r.result = result
			return nil
		})
		return nil
	}
}

func failWith(err error) step { return func() error { return err } }

func (r *request) abortError() error {
	if r.signal == nil || !realm.Get(r.signal, "aborted").ToBoolean() {
		return nil
	}
	return thrown{r.AbortError(realm.Get(r.signal, "reason"))}
}

func (r *request) closeOpened() {
	if r.opened != 0 {
		// It fails only if the program has closed the descriptor itself.
		_ = r.Files.Close(r.opened)
		r.opened = 0
	}
}

func (r *request) resultValue() goja.Value {
	if r.result == nil {
		return realm.Undefined
	}
	return r.result
}

// failure is a failed system call. It becomes an Error only on delivery, so that its stack is that of the delivery.
type failure struct {
	cause   error
	syscall string
	paths   []string
}

func (f *failure) Error() string { return f.syscall + ": " + f.cause.Error() }
func (f *failure) Unwrap() error { return f.cause }

// failed describes the error of a system call, if there is one.
func failed(cause error, syscall string, paths ...string) error {
	if cause == nil {
		return nil
	}
	return &failure{cause, syscall, paths}
}

// thrown is an error that is a JavaScript value already.
type thrown struct{ value goja.Value }

func (thrown) Error() string { return "a JavaScript exception" }

func (m *module) errorValue(err error) goja.Value {
	if f, ok := errors.AsType[*failure](err); ok {
		return m.FileError(f.cause, f.syscall, f.paths...)
	}
	exception, _ := errors.AsType[thrown](err)
	return exception.value
}

// bindingError is a coded error as Node's C++ makes them, with no code in its stack.
func (m *module) bindingError(kind realm.Kind, code, message string) *goja.Object {
	return m.Assign(m.NewError(kind, message), "code", code)
}

func isMissing(err error) bool { return errors.Is(err, vfs.ENOENT) }
