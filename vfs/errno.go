package vfs

import (
	"io/fs"
	"strconv"

	"github.com/hack-pad/hackpadfs"
)

// Errno is a system error. Its value is positive; Node reports the negation.
type Errno int

type errnoEntry struct {
	errno      Errno
	code, text string
}

// Errnos lists every known error.
func Errnos() []Errno {
	all := make([]Errno, len(errnoTable))
	for i, entry := range errnoTable {
		all[i] = entry.errno
	}
	return all
}

// Code returns the error's name, such as "ENOENT".
func (e Errno) Code() string { return e.entry().code }

// Error returns libuv's description, such as "no such file or directory".
func (e Errno) Error() string { return e.entry().text }

// Is matches the portable errors of io/fs and hackpadfs.
func (e Errno) Is(target error) bool {
	switch e {
	case ENOENT:
		return target == fs.ErrNotExist
	case EEXIST:
		return target == fs.ErrExist
	case EACCES, EPERM:
		return target == fs.ErrPermission
	case EBADF:
		return target == fs.ErrClosed
	case EINVAL:
		return target == fs.ErrInvalid || target == error(hackpadfs.ErrInvalid)
	case EISDIR:
		return target == error(hackpadfs.ErrIsDir)
	case ENOTDIR:
		return target == error(hackpadfs.ErrNotDir)
	case ENOTEMPTY:
		return target == error(hackpadfs.ErrNotEmpty)
	}
	return false
}

func (e Errno) entry() errnoEntry {
	for _, entry := range &errnoTable {
		if entry.errno == e {
			return entry
		}
	}
	unknown := "Unknown system error " + strconv.Itoa(-int(e))
	return errnoEntry{e, unknown, unknown}
}
