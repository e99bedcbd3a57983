package vfs

import (
	"errors"
	"io"
	"strconv"

	"github.com/hack-pad/hackpadfs"
)

// content is a regular file's place in the storage.
type content struct {
	key string // empty until something is stored
	// All descriptors share one handle, because keyvalue's handles do not see each other's writes.
	handle hackpadfs.File
}

func (c *content) closeHandle() {
	if c.handle != nil {
		c.handle.Close()
		c.handle = nil
	}
}

func storageError(err error) error {
	if err == nil {
		return nil
	}
	if errno, ok := errors.AsType[Errno](err); ok {
		return errno
	}
	return EIO
}

func (fs *FS) putContent(n *inode, data []byte) error {
	n.closeHandle()
	key := n.key
	if key == "" {
		key = strconv.FormatUint(n.ino, 10)
	}
	if err := hackpadfs.WriteFullFile(fs.storage, key, data, 0o600); err != nil {
		return storageError(err)
	}
	n.key, n.size, n.lowerPath = key, int64(len(data)), ""
	return nil
}

func (fs *FS) dropContent(n *inode) {
	if n.key != "" {
		// The file is gone for every user, whether or not the storage lets go of it.
		_ = hackpadfs.Remove(fs.storage, n.key)
		n.key = ""
	}
}

// readContent returns a copy of the whole file.
func (fs *FS) readContent(n *inode) (data []byte, err error) {
	switch {
	case n.lowerPath != "":
		data, err = hackpadfs.ReadFile(fs.lower, n.lowerPath)
	case n.key != "":
		data, err = hackpadfs.ReadFile(fs.storage, n.key)
	}
	return data, storageError(err)
}

// openContent makes n.handle ready, and copies up a file of the lower layer.
func (fs *FS) openContent(n *inode) error {
	if n.handle != nil {
		return nil
	}
	if n.key == "" {
		data, err := fs.readContent(n)
		if err != nil {
			return err
		}
		if err := fs.putContent(n, data); err != nil {
			return err
		}
	}
	handle, err := hackpadfs.OpenFile(fs.storage, n.key, hackpadfs.FlagReadWrite, 0)
	if err != nil {
		return storageError(err)
	}
	n.handle = handle
	return nil
}

func (fs *FS) readWhole(n *inode) ([]byte, error) {
	if n.mode.IsDir() {
		return nil, EISDIR
	}
	if !n.mode.IsFile() && n.device != deviceNull {
		return nil, ENXIO
	}
	return fs.readContent(n)
}

// A textStorage can give a whole file without copying it.
type textStorage interface {
	ReadText(key string) (text string, found bool)
}

func (fs *FS) readWholeText(n *inode) (string, error) {
	if fs.texts != nil && n.key != "" {
		if text, found := fs.texts.ReadText(n.key); found {
			return text, nil
		}
	}
	data, err := fs.readWhole(n)
	return string(data), err
}

func (fs *FS) replaceContent(n *inode, data []byte) error {
	if !n.mode.IsFile() {
		return n.device.write()
	}
	if !fs.hasRoom(0, int64(len(data))-n.charged) {
		return ENOSPC
	}
	if err := fs.putContent(n, data); err != nil {
		return err
	}
	fs.modified(n)
	return nil
}

// readAt returns 0 at the end of the file.
func (fs *FS) readAt(n *inode, p []byte, offset int64) (int, error) {
	if err := fs.openContent(n); err != nil {
		return 0, err
	}
	fs.accessed(n)
	if offset >= n.size {
		return 0, nil
	}
	count, err := hackpadfs.ReadAtFile(n.handle, p, offset)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return count, storageError(err)
}

// writeAt writes all of p or nothing.
func (fs *FS) writeAt(n *inode, p []byte, offset int64) error {
	if len(p) == 0 {
		return nil
	}
	if err := fs.openContent(n); err != nil {
		return err
	}
	end := offset + int64(len(p))
	if end < 0 {
		return EFBIG
	}
	size := max(n.size, end)
	if !fs.hasRoom(0, size-n.charged) {
		return ENOSPC
	}
	if _, err := hackpadfs.WriteAtFile(n.handle, p, offset); err != nil {
		return storageError(err)
	}
	n.size = size
	fs.modified(n)
	return nil
}

func (fs *FS) truncate(n *inode, size int64) error {
	if size == 0 {
		return fs.replaceContent(n, nil)
	}
	if !fs.hasRoom(0, size-n.charged) {
		return ENOSPC
	}
	if err := fs.openContent(n); err != nil {
		return err
	}
	if err := hackpadfs.TruncateFile(n.handle, size); err != nil {
		return storageError(err)
	}
	n.size = size
	fs.modified(n)
	return nil
}

func (fs *FS) modified(n *inode) {
	fs.charge(n, n.size)
	n.mtime = fs.now()
	n.ctime = n.mtime
	fs.notify(Modified, n)
}
