package realm

import (
	"errors"
	"fmt"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/vfs"
)

// Kind names the class of an error.
type Kind string

// The classes that Node's coded errors have.
const (
	Error       Kind = "Error"
	TypeError   Kind = "TypeError"
	RangeError  Kind = "RangeError"
	SyntaxError Kind = "SyntaxError"
	URIError    Kind = "URIError"
)

// NewError returns an error that has no code.
func (r *Realm) NewError(kind Kind, message string) *goja.Object {
	return r.Construct(r.Intrinsic(string(kind)), r.String(message))
}

// Coded returns one of Node's coded errors, to throw with panic or to hand to a callback.
// Its stack and its string form read `TypeError [CODE]: message`.
func (r *Realm) Coded(kind Kind, code, format string, args ...any) *goja.Object {
	err := r.Construct(r.Intrinsic(string(kind)))
	engine.SetStackCode(err, code)
	r.Define(err, "code", code, Plain)
	r.Define(err, "message", fmt.Sprintf(format, args...), Hidden)
	Must(err.SetPrototype(r.codedPrototype(kind)))
	return err
}

func (r *Realm) codedPrototype(kind Kind) *goja.Object {
	if prototype, ok := r.errorPrototypes[kind]; ok {
		return prototype
	}
	prototype := r.CreateObject(r.Intrinsic(string(kind)).Get("prototype").(*goja.Object))
	r.Define(prototype, "toString", r.Function("toString", 0, func(call goja.FunctionCall) goja.Value {
		return r.String(fmt.Sprintf("%s [%s]: %s", Get(call.This, "name"), Get(call.This, "code"), Get(call.This, "message")))
	}), Hidden)
	if r.errorPrototypes == nil {
		r.errorPrototypes = map[Kind]*goja.Object{}
	}
	r.errorPrototypes[kind] = prototype
	return prototype
}

// Unsupported returns the error for something that Node has and a sandbox does not.
func (r *Realm) Unsupported(feature, why string) *goja.Object {
	return r.Coded(Error, "ERR_NODEGLASS_UNSUPPORTED", "%s is not supported in nodeglass: %s", feature, why)
}

// FileError returns the error for a failed call on zero, one or two paths:
// `ENOENT: no such file or directory, rename 'a' -> 'b'`.
func (r *Realm) FileError(cause error, syscall string, paths ...string) *goja.Object {
	errno := errnoOf(cause)
	message := errno.Code() + ": " + errno.Error() + ", " + syscall
	for i, path := range paths {
		message += []string{" '", " -> '"}[i] + path + "'"
	}
	err := r.errnoError(errno, syscall, message)
	for i, path := range paths {
		r.Set(err, []string{"path", "dest"}[i], path)
	}
	return err
}

// SystemError returns the error for any other failed system call: `kill ESRCH`, or with a detail,
// `connect ECONNREFUSED 127.0.0.1:80`.
func (r *Realm) SystemError(cause error, syscall, detail string) *goja.Object {
	errno := errnoOf(cause)
	message := syscall + " " + errno.Code()
	if detail != "" {
		message += " " + detail
	}
	return r.errnoError(errno, syscall, message)
}

func (r *Realm) errnoError(errno vfs.Errno, syscall, message string) *goja.Object {
	return r.Assign(r.NewError(Error, message), "errno", -int(errno), "code", errno.Code(), "syscall", syscall)
}

func errnoOf(cause error) vfs.Errno {
	if errno, ok := errors.AsType[vfs.Errno](cause); ok {
		return errno
	}
	return vfs.EIO
}

// AbortError returns the error of an operation that a signal aborted for the given reason.
func (r *Realm) AbortError(reason goja.Value) *goja.Object {
	return r.Construct(Get(r.Builtin("internal/errors"), "AbortError"), Undefined, r.Record("cause", reason))
}
