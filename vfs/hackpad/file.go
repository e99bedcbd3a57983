package hackpad

import (
	"errors"
	"io"
	"io/fs"
	"path"
	"time"

	"github.com/hack-pad/hackpadfs"

	"nodeglass/vfs"
)

var errNegativeOffset = errors.New("negative offset")

type file struct {
	*vfs.File
	fs     *FS
	name   string
	listed bool
	unread []vfs.DirEntry
}

func (f *file) Stat() (hackpadfs.FileInfo, error) {
	stat, err := f.File.Stat()
	return info{f.name, stat}, pathError("stat", f.name, err)
}

func (f *file) Seek(offset int64, whence int) (int64, error) {
	position, err := f.File.Seek(offset, whence)
	return position, pathError("seek", f.name, err)
}

func (f *file) Truncate(size int64) error {
	return pathError("truncate", f.name, f.File.Truncate(size))
}

// Sync has nothing to wait for: every write is complete when it returns.
func (f *file) Sync() error {
	_, err := f.File.Stat()
	return pathError("sync", f.name, err)
}

func (f *file) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, pathError("readat", f.name, errNegativeOffset)
	}
	count, err := f.Pread(p, offset)
	if err == nil && count < len(p) {
		return count, io.EOF
	}
	return count, pathError("read", f.name, err)
}

func (f *file) WriteAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, pathError("writeat", f.name, errNegativeOffset)
	}
	if err := f.Pwrite(p, offset); err != nil {
		return 0, pathError("write", f.name, err)
	}
	return len(p), nil
}

func (f *file) ReadDir(limit int) ([]hackpadfs.DirEntry, error) {
	if !f.listed {
		var err error
		if f.unread, err = f.fs.view.ReadDir(path.Join(f.fs.root, f.name)); err != nil {
			return nil, pathError("readdir", f.name, err)
		}
		f.listed = true
	}
	var entries []hackpadfs.DirEntry
	for len(f.unread) > 0 && (limit <= 0 || len(entries) < limit) {
		// An entry that has been removed since the listing is left out.
		if found, err := f.fs.Lstat(path.Join(f.name, f.unread[0].Name)); err == nil {
			entries = append(entries, fs.FileInfoToDirEntry(found))
		}
		f.unread = f.unread[1:]
	}
	if len(entries) == 0 && limit > 0 {
		return nil, io.EOF
	}
	return entries, nil
}

type info struct {
	name string
	stat vfs.Stat
}

func (i info) Name() string       { return path.Base(i.name) }
func (i info) Size() int64        { return i.stat.Size }
func (i info) ModTime() time.Time { return i.stat.Mtime }
func (i info) IsDir() bool        { return i.stat.IsDir() }
func (i info) Sys() any           { return i.stat }

func (i info) Mode() hackpadfs.FileMode {
	perm := hackpadfs.FileMode(i.stat.Mode).Perm()
	switch {
	case i.stat.IsFile():
		return perm
	case i.stat.IsDir():
		return perm | hackpadfs.ModeDir
	case i.stat.IsSymlink():
		return perm | hackpadfs.ModeSymlink
	}
	return perm | hackpadfs.ModeDevice | hackpadfs.ModeCharDevice
}
