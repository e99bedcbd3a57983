package fs

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

func access(r *request) step {
	path, mode := r.path(0, "path"), r.toModeBits(r.arg(1))
	return func() error { return failed(r.Files.Access(path, mode), "access", path) }
}

// pathExists takes an argument that is no path for one that does not exist, and then returns its error too.
func (m *module) pathExists(v goja.Value) (exists bool, invalid *goja.Exception) {
	invalid = m.Try(func() { exists = m.Files.Access(m.toPath(m.fromURL(v), "path"), vfs.F_OK) == nil })
	return exists, invalid
}

func (m *module) existsSync(call goja.FunctionCall) goja.Value {
	exists, invalid := m.pathExists(call.Argument(0))
	if invalid != nil && realm.Get(invalid.Value(), "code").String() == "ERR_INVALID_ARG_TYPE" {
		m.warnOnce("Passing invalid argument types to fs.existsSync is deprecated", "DeprecationWarning", "DEP0187")
	}
	return m.ToValue(exists)
}

func (m *module) existsFunction() goja.Value {
	fn := m.Function("exists", 2, func(call goja.FunctionCall) goja.Value {
		callback := m.WantFunction(call.Argument(1), "cb")
		exists, invalid := m.pathExists(call.Argument(0))
		answer := func() { m.Call(callback, realm.Undefined, m.ToValue(exists)) }
		if invalid != nil {
			answer()
		} else {
			m.Loop.Complete("FSReqCallback", answer)
		}
		return realm.Undefined
	})
	m.definePromisified(fn, func(callback goja.FunctionCall) (goja.Value, bool) { return callback.Argument(0), true })
	return fn
}

func rename(r *request) step {
	from, to := r.path(0, "oldPath"), r.path(1, "newPath")
	return func() error { return failed(r.Files.Rename(from, to), "rename", from, to) }
}

func link(r *request) step {
	from, to := r.path(0, "existingPath"), r.path(1, "newPath")
	return func() error { return failed(r.Files.Link(from, to), "link", from, to) }
}

func symlink(r *request) step {
	r.WantOneOf(r.arg(2), "type", r.String("dir"), r.String("file"), r.String("junction"), realm.Null, realm.Undefined)
	target, path := r.path(0, "target"), r.path(1, "path")
	return func() error { return failed(r.Files.Symlink(target, path), "symlink", target, path) }
}

func unlink(r *request) step {
	path := r.path(0, "path")
	return func() error { return failed(r.Files.Unlink(path), "unlink", path) }
}

func readlink(r *request) step       { return r.lookUpName("readlink", r.Files.Readlink) }
func nativeRealpath(r *request) step { return r.lookUpName("realpath", r.Files.Realpath) }

func (r *request) lookUpName(syscall string, lookUp func(string) (string, error)) step {
	options := r.toOptions(r.arg(1))
	path := r.path(0, "path")
	return func() error {
		name, err := lookUp(path)
		r.result = r.name(name, options.encoding)
		return failed(err, syscall, path)
	}
}

// realpath, unlike its native form, resolves ".." before links and takes anything as a path.
func realpath(r *request) step {
	options := r.toOptions(r.arg(1))
	path := r.absolute(r.toPath(r.String(r.fromURL(r.arg(0)).ToString().String()), "path"))
	return func() error {
		real, err := r.Files.Realpath(path)
		if err != nil {
			return r.firstBadComponent(path, err)
		}
		r.result = r.name(real, options.encoding)
		return nil
	}
}

func (m *module) firstBadComponent(absolute string, cause error) error {
	dir := "/"
	for name := range strings.SplitSeq(absolute, "/") {
		child := path.Join(dir, name)
		_, err := m.Files.Lstat(child)
		if err != nil {
			return failed(err, "lstat", child)
		}
		if dir, err = m.Files.Realpath(child); err != nil {
			return failed(err, "stat", child)
		}
	}
	return failed(cause, "lstat", absolute)
}
