package fs

import (
	"errors"
	"math"

	"github.com/dop251/goja"

	"nodeglass/natives/os"
	"nodeglass/vfs"
)

// isRecursive checks the options of rm and rmdir. Nothing here is worth a retry, so those are only checked.
func (r *request) isRecursive() bool {
	recursive := r.WantBoolean(r.strictOption(r.arg(1), "recursive", false))
	delay, name := r.strictOption(r.arg(1), "retryDelay", 0)
	r.WantInteger(delay, name, 0, math.MaxInt32)
	retries, name := r.strictOption(r.arg(1), "maxRetries", 0)
	r.WantInteger(retries, name, 0, math.MaxUint32)
	return recursive
}

func rmdir(r *request) step {
	path, recursive := r.path(0, "path"), r.isRecursive()
	if recursive {
		r.warnOnce("In future versions of Node.js, fs.rmdir(path, { recursive: true }) will be removed. "+
			"Use fs.rm(path, { recursive: true }) instead", "DeprecationWarning", "DEP0147")
	}
	return func() error {
		if recursive {
			stat, err := r.Files.Lstat(path)
			if err != nil && r.form == promiseForm {
				return failed(err, "stat", path)
			}
			if err != nil || stat.IsDir() {
				r.then(r.removeAll(path))
				return failed(err, "lstat", path)
			}
		}
		return failed(r.Files.Rmdir(path), "rmdir", path)
	}
}

func rm(r *request) step {
	path, recursive := r.path(0, "path"), r.isRecursive()
	force := r.WantBoolean(r.strictOption(r.arg(1), "force", false))
	return func() error {
		stat, err := r.Files.Lstat(path)
		switch {
		case force && isMissing(err), force && recursive && r.form == syncForm && errors.Is(err, vfs.ENOTDIR):
			return nil
		case err != nil:
			return failed(err, "lstat", path)
		case stat.IsDir() && !recursive:
			return thrown{r.pathError("ERR_FS_EISDIR", "Path is a directory", vfs.EISDIR, "is a directory", "rm", path)}
		}
		r.then(r.idle(r.removeAll(path)))
		return nil
	}
}

func (r *request) removeAll(path string) step {
	return func() error { return failed(r.Files.RemoveAll(path), "rm", path) }
}

// pathError returns the SystemError with which rm and cp refuse a path.
func (m *module) pathError(code, summary string, errno vfs.Errno, message, syscall, path string) *goja.Object {
	info := m.Record("code", errno.Code(), "message", message, "path", path, "syscall", syscall, "errno", int(errno))
	return os.SystemError(m.Process, code, summary, info)
}
