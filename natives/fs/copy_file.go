package fs

import "nodeglass/vfs"

const (
	copyExclusive = 1
	copyMustClone = 4
)

func copyFile(r *request) step {
	from, to, mode := r.path(0, "src"), r.path(1, "dest"), r.toModeBits(r.arg(2))
	return func() error { return failed(r.copyContent(from, to, mode), "copyfile", from, to) }
}

// copyContent copies a file's bytes and permissions.
func (m *module) copyContent(from, to string, mode int) error {
	data, err := m.Files.ReadFile(from)
	if err != nil {
		return err
	}
	source, err := m.Files.Stat(from)
	if err != nil {
		return err
	}
	if mode&copyMustClone != 0 {
		return vfs.ENOTSUP
	}
	flags := vfs.O_WRONLY | vfs.O_CREAT
	if mode&copyExclusive != 0 {
		flags |= vfs.O_EXCL
	}
	file, err := m.Files.OpenFile(to, flags, source.Perm())
	if err != nil {
		return err
	}
	defer file.Close()
	target, err := file.Stat()
	if err != nil || target.Ino == source.Ino || !target.IsFile() {
		return err
	}
	if err := file.Replace(data); err != nil {
		return err
	}
	return file.Set(vfs.Permissions(source.Perm()))
}
