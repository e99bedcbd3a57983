package fs

import (
	"errors"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

func (r *request) wantsBigInt() bool {
	return realm.Get(r.arg(1), "bigint").StrictEquals(r.ToValue(true))
}

func stat(r *request) step {
	if r.form == callbackForm {
		r.signal = realm.Get(r.arg(1), "signal")
	}
	return r.statPath("stat", r.Files.Stat, func(err error) bool { return isMissing(err) || errors.Is(err, vfs.ENOTDIR) })
}

func lstat(r *request) step {
	return r.statPath("lstat", r.Files.Lstat, func(err error) bool { return isMissing(err) && r.form == syncForm })
}

func (r *request) statPath(syscall string, get func(string) (vfs.Stat, error), isNoEntry func(error) bool) step {
	path, big := r.path(0, "path"), r.wantsBigInt()
	mayBeMissing := realm.Get(r.arg(1), "throwIfNoEntry").StrictEquals(r.ToValue(false))
	return func() error {
		stat, err := get(path)
		if err == nil {
			r.result = r.newStats(stat, big)
		} else if mayBeMissing && isNoEntry(err) {
			return nil
		}
		return failed(err, syscall, path)
	}
}

func fstat(r *request) step {
	big := r.wantsBigInt()
	return r.onFile(r.descriptor(), "fstat", func(file *vfs.File) error {
		stat, err := file.Stat()
		if stream, ok := file.Stdio(); ok && r.Terminal(stream) == nil {
			stat.Mode, stat.Rdev = vfs.S_IFIFO|0o600, 0
		}
		r.result = r.newStats(stat, big)
		return err
	})
}

// currentStats(path, bigint) is for watchFile: a file that cannot be examined has zeros throughout.
func (m *module) currentStats(call goja.FunctionCall) goja.Value {
	stat, _ := m.Files.Stat(call.Argument(0).String())
	return m.newStats(stat, call.Argument(1).ToBoolean())
}

func statfs(r *request) step {
	const tmpfsMagic = 0x01021994
	path, big := r.path(0, "path"), r.wantsBigInt()
	return func() error {
		usage := r.Files.FS().Usage()
		free := r.number((usage.Quota-usage.Bytes)/vfs.BlockSize, big)
		r.result = r.Assign(r.CreateObject(r.newClass("StatFs", 0, func(goja.ConstructorCall) {}).prototype),
			"type", r.number(tmpfsMagic, big),
			"bsize", r.number(vfs.BlockSize, big),
			"frsize", r.number(vfs.BlockSize, big),
			"blocks", r.number(usage.Quota/vfs.BlockSize, big),
			"bfree", free,
			"bavail", free,
			"files", r.number(int64(usage.MaxEntries), big),
			"ffree", r.number(int64(usage.MaxEntries-usage.Entries), big))
		return failed(r.Files.Access(path, vfs.F_OK), "statfs", path)
	}
}
