// Package hackpad shows a folder of a vfs.View through hackpadfs's interfaces, and so through io/fs's.
// Like them it follows package os, where os and POSIX differ.
package hackpad

import (
	"errors"
	"path"
	"time"

	"github.com/hack-pad/hackpadfs"

	"nodeglass/vfs"
)

// FS is a hackpadfs.FS.
type FS struct {
	view *vfs.View
	root string
}

// New returns the folder root of view.
func New(view *vfs.View, root string) *FS { return &FS{view, root} }

// at runs an operation on a name's full path, and describes its failure.
func (f *FS) at(op, name string, operation func(path string) error) error {
	if !hackpadfs.ValidPath(name) {
		return pathError(op, name, vfs.EINVAL)
	}
	return pathError(op, name, operation(path.Join(f.root, name)))
}

func pathError(op, name string, err error) error {
	if err == nil {
		return nil
	}
	return &hackpadfs.PathError{Op: op, Path: name, Err: err}
}

func (f *FS) Open(name string) (hackpadfs.File, error) {
	return f.OpenFile(name, hackpadfs.FlagReadOnly, 0)
}

func (f *FS) OpenFile(name string, flags int, perm hackpadfs.FileMode) (opened hackpadfs.File, err error) {
	err = f.at("open", name, func(path string) error {
		handle, err := f.view.OpenFile(path, linuxFlags(flags), int(perm.Perm()))
		if err == nil {
			opened = &file{File: handle, fs: f, name: name}
		}
		return err
	})
	return opened, err
}

// linuxFlags translates hackpadfs's flags, which are the host's.
func linuxFlags(flags int) (linux int) {
	for host, flag := range map[int]int{
		hackpadfs.FlagWriteOnly: vfs.O_WRONLY, hackpadfs.FlagReadWrite: vfs.O_RDWR,
		hackpadfs.FlagAppend: vfs.O_APPEND, hackpadfs.FlagCreate: vfs.O_CREAT,
		hackpadfs.FlagExclusive: vfs.O_EXCL, hackpadfs.FlagTruncate: vfs.O_TRUNC,
	} {
		if flags&host != 0 {
			linux |= flag
		}
	}
	return linux
}

func (f *FS) Mkdir(name string, perm hackpadfs.FileMode) error {
	return f.at("mkdir", name, func(path string) error { return f.view.Mkdir(path, int(perm.Perm())) })
}

func (f *FS) MkdirAll(name string, perm hackpadfs.FileMode) error {
	if parent := path.Dir(name); parent != name {
		if err := f.MkdirAll(parent, perm); err != nil {
			return err
		}
	}
	return f.at("mkdir", name, func(path string) error {
		_, err := f.view.MkdirParents(path, int(perm.Perm()))
		if errors.Is(err, vfs.EEXIST) {
			return vfs.ENOTDIR
		}
		return err
	})
}

func (f *FS) Remove(name string) error {
	return f.at("remove", name, func(path string) error {
		err := f.view.Unlink(path)
		if errors.Is(err, vfs.EISDIR) {
			return f.view.Rmdir(path)
		}
		return err
	})
}

func (f *FS) Rename(oldName, newName string) error {
	var err error
	from, to := path.Join(f.root, oldName), path.Join(f.root, newName)
	if !hackpadfs.ValidPath(oldName) || !hackpadfs.ValidPath(newName) {
		err = vfs.EINVAL
	} else if stat, _ := f.view.Lstat(to); stat.IsDir() {
		err = vfs.EEXIST
	} else if err = f.view.Rename(from, to); err == nil {
		return nil
	}
	return &hackpadfs.LinkError{Op: "rename", Old: oldName, New: newName, Err: err}
}

func (f *FS) Chmod(name string, mode hackpadfs.FileMode) error {
	return f.at("chmod", name, func(path string) error { return f.view.Set(path, vfs.Permissions(int(mode.Perm()))) })
}

func (f *FS) Chtimes(name string, atime, mtime time.Time) error {
	return f.at("chtimes", name, func(path string) error { return f.view.Set(path, vfs.Times(atime, mtime)) })
}

func (f *FS) Stat(name string) (hackpadfs.FileInfo, error) {
	return f.stat("stat", name, f.view.Stat)
}

func (f *FS) Lstat(name string) (hackpadfs.FileInfo, error) {
	return f.stat("lstat", name, f.view.Lstat)
}

func (f *FS) stat(op, name string, get func(string) (vfs.Stat, error)) (found hackpadfs.FileInfo, err error) {
	err = f.at(op, name, func(path string) error {
		stat, err := get(path)
		if err == nil {
			found = info{name, stat}
		}
		return err
	})
	return found, err
}

func (f *FS) ReadLink(name string) (target string, err error) {
	err = f.at("readlink", name, func(path string) error {
		target, err = f.view.Readlink(path)
		return err
	})
	return target, err
}
