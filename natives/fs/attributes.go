package fs

import (
	"math"

	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

func chmod(r *request) step   { return r.setOnPath("chmod", r.Files.Set, r.permissions) }
func chown(r *request) step   { return r.setOnPath("chown", r.Files.Set, r.owner) }
func lchown(r *request) step  { return r.setOnPath("lchown", r.Files.Lset, r.owner) }
func utimes(r *request) step  { return r.setOnPath("utime", r.Files.Set, r.times) }
func lutimes(r *request) step { return r.setOnPath("lutime", r.Files.Lset, r.times) }
func fchmod(r *request) step  { return r.setOnFile("fchmod", r.permissions()) }
func fchown(r *request) step  { return r.setOnFile("fchown", r.owner()) }

func futimes(r *request) step {
	return r.setOnFile("futime", vfs.Times(r.toTime(r.arg(1), "atime"), r.toTime(r.arg(2), "mtime")))
}

func lchmod(r *request) step {
	panic(r.Coded(realm.Error, "ERR_METHOD_NOT_IMPLEMENTED", "The lchmod() method is not implemented"))
}

func (r *request) setOnPath(syscall string, set func(string, vfs.Attribute) error, attribute func() vfs.Attribute) step {
	path, change := r.path(0, "path"), attribute()
	return func() error { return failed(set(path, change), syscall, path) }
}

func (r *request) setOnFile(syscall string, change vfs.Attribute) step {
	return r.onFile(r.descriptor(), syscall, func(file *vfs.File) error { return file.Set(change) })
}

func (r *request) permissions() vfs.Attribute { return vfs.Permissions(r.WantMode(r.arg(1), "mode")) }

func (r *request) times() vfs.Attribute {
	return vfs.Times(r.toTime(r.arg(1), "time"), r.toTime(r.arg(2), "time"))
}

func (r *request) owner() vfs.Attribute {
	id := func(i int, name string) int {
		if id := r.WantInteger(r.arg(i), name, -1, math.MaxUint32); id != math.MaxUint32 {
			return int(id)
		}
		return -1
	}
	return vfs.Owner(id(1, "uid"), id(2, "gid"))
}
