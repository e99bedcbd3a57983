package util

import (
	"fmt"
	"math"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

type systemError struct{ code, message string }

// wantErrno looks the first argument up.
func wantErrno(p *loader.Process, call goja.FunctionCall) systemError {
	n := p.WantNumber(call.Argument(0), "err")
	if n >= 0 || n != math.Trunc(n) || n < -realm.MaxSafeInteger {
		panic(p.OutOfRange("err", "a negative integer", call.Argument(0)))
	}
	for _, errno := range vfs.Errnos() {
		if float64(errno) == -n {
			return systemError{errno.Code(), errno.Error()}
		}
	}
	unknown := fmt.Sprint("Unknown system error ", int64(n))
	return systemError{unknown, unknown}
}

func getSystemErrorMap(p *loader.Process, _ goja.FunctionCall) goja.Value {
	errors := p.Construct(p.Intrinsic("Map"))
	for _, errno := range vfs.Errnos() {
		engine.Insert(errors, engine.Integer(-int(errno)), p.Strings([]string{errno.Code(), errno.Error()}))
	}
	return errors
}

// newSystemError takes the arguments (errno, syscall).
func newSystemError(p *loader.Process, call goja.FunctionCall, detail string) *goja.Object {
	code, syscall := wantErrno(p, call).code, call.Argument(1)
	return p.Assign(p.NewError(realm.Error, syscall.String()+" "+code+detail), "errno", call.Argument(0), "code", code, "syscall", syscall)
}

func optional(format string, v goja.Value) string {
	if !v.ToBoolean() {
		return ""
	}
	return fmt.Sprintf(format, v)
}

func errnoException(p *loader.Process, call goja.FunctionCall) goja.Value {
	return newSystemError(p, call, optional(" %s", call.Argument(2)))
}

func exceptionWithHostPort(p *loader.Process, call goja.FunctionCall) goja.Value {
	address, port := call.Argument(2), call.Argument(3)
	err := newSystemError(p, call, optional(" %s", address)+optional(":%s", port)+optional(" - Local (%s)", call.Argument(4)))
	if p.Set(err, "address", address); port.ToBoolean() {
		p.Set(err, "port", port)
	}
	return err
}
