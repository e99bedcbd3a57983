package npm

import (
	"errors"
	"fmt"

	"nodeglass/vfs"
)

// failure is an error with one of npm's codes.
type failure struct{ code, message string }

func (f *failure) Error() string { return f.message }

func fail(code, format string, args ...any) error {
	return &failure{code, fmt.Sprintf(format, args...)}
}

func unsupported(format string, args ...any) error { return fail("EUNSUPPORTED", format, args...) }

// exitCode is the failure of a script, which has had its say.
type exitCode int

func (e exitCode) Error() string { return fmt.Sprint("exit code ", int(e)) }

func codeOf(err error) string {
	if f, ok := errors.AsType[*failure](err); ok {
		return f.code
	}
	if errno, ok := errors.AsType[vfs.Errno](err); ok {
		return errno.Code()
	}
	return "EUNKNOWN"
}

// fileError says what could not be done to which file.
func fileError(err error, action, name string) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("Could not %s %s: %w", action, name, err)
}

// goPanic carries a panic from a helper goroutine, where it would end the whole sandbox, to the command's own.
type goPanic struct{ cause any }

func (p goPanic) Error() string { return fmt.Sprint(p.cause) }

func catchPanic(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = goPanic{cause}
		}
	}()
	return work()
}
