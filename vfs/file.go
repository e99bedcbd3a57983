package vfs

import "io"

// File is an open file. It is an io.ReadWriteSeeker and io.Closer.
type File struct {
	*description
	closed bool
}

// description is what duplicates of a File share.
type description struct {
	fs     *FS
	view   *View
	node   *inode
	flags  int
	offset int64
}

// Current, as a position, reads or writes at the file's offset and moves it on.
const Current = -1

// Dup returns a second File that shares the offset, and is closed on its own.
func (f *File) Dup() (*File, error) {
	f.fs.lock()
	defer f.fs.unlock()
	if f.closed {
		return nil, EBADF
	}
	f.node.opens++
	return &File{description: f.description}, nil
}

// Close closes the file.
func (f *File) Close() error {
	f.fs.lock()
	defer f.fs.unlock()
	if f.closed {
		return EBADF
	}
	f.close()
	return nil
}

func (f *File) close() {
	if !f.closed {
		f.closed = true
		f.node.opens--
		f.fs.collect(f.node)
	}
}

// Stdio says whether the file is /dev/stdin, /dev/stdout or /dev/stderr, and gives 0, 1 or 2.
// The caller then uses its own stream: reading or writing the file gives ENXIO.
func (f *File) Stdio() (fd int, ok bool) {
	return int(f.node.device - deviceStdin), f.node.device.isStdio()
}

// Stat describes the file.
func (f *File) Stat() (Stat, error) {
	f.fs.lock()
	defer f.fs.unlock()
	if f.closed {
		return Stat{}, EBADF
	}
	return f.node.stat(), nil
}

func (f *File) readable() bool { return !f.closed && f.flags&O_WRONLY == 0 }

func (f *File) writable() bool {
	access := f.flags & accessFlags
	return !f.closed && (access == O_WRONLY || access == O_RDWR)
}

// Pread reads at a position, or at Current. At the end of the file it returns 0 and no error.
func (f *File) Pread(p []byte, position int64) (int, error) {
	f.fs.lock()
	defer f.fs.unlock()
	switch {
	case !f.readable():
		return 0, EBADF
	case f.node.mode.IsDir():
		return 0, EISDIR
	case !f.node.mode.IsFile():
		return f.node.device.read(p)
	case position >= 0:
		return f.fs.readAt(f.node, p, position)
	}
	count, err := f.fs.readAt(f.node, p, f.offset)
	f.offset += int64(count)
	return count, err
}

// Pwrite writes all of p or nothing, at a position or at Current. With O_APPEND it always writes at the end.
func (f *File) Pwrite(p []byte, position int64) error {
	f.fs.lock()
	defer f.fs.unlock()
	if !f.writable() {
		return EBADF
	}
	if !f.node.mode.IsFile() {
		return f.node.device.write()
	}
	offset := position
	if f.flags&O_APPEND != 0 && len(p) > 0 {
		offset = f.node.size
	} else if position < 0 {
		offset = f.offset
	}
	err := f.fs.writeAt(f.node, p, offset)
	if err == nil && position < 0 {
		f.offset = offset + int64(len(p))
	}
	return err
}

// ReadRest returns a copy of all that follows the offset. A device that has no end gives ENXIO.
func (f *File) ReadRest() ([]byte, error) {
	f.fs.lock()
	defer f.fs.unlock()
	if !f.readable() {
		return nil, EBADF
	}
	f.fs.accessed(f.node)
	data, err := f.fs.readWhole(f.node)
	rest := data[min(f.offset, int64(len(data))):]
	f.offset += int64(len(rest))
	return rest, err
}

// Replace makes data the whole content. If it does not fit, nothing changes.
func (f *File) Replace(data []byte) error {
	f.fs.lock()
	defer f.fs.unlock()
	if !f.writable() {
		return EBADF
	}
	return f.fs.replaceContent(f.node, data)
}

// Read implements io.Reader.
func (f *File) Read(p []byte) (int, error) {
	count, err := f.Pread(p, Current)
	if count == 0 && err == nil && len(p) > 0 {
		return 0, io.EOF
	}
	return count, err
}

// Write implements io.Writer.
func (f *File) Write(p []byte) (int, error) {
	if err := f.Pwrite(p, Current); err != nil {
		return 0, err
	}
	return len(p), nil
}

// Seek implements io.Seeker.
func (f *File) Seek(offset int64, whence int) (int64, error) {
	f.fs.lock()
	defer f.fs.unlock()
	switch {
	case f.closed:
		return 0, EBADF
	case whence == io.SeekCurrent:
		offset += f.offset
	case whence == io.SeekEnd:
		offset += f.node.size
	case whence != io.SeekStart:
		return 0, EINVAL
	}
	if offset < 0 {
		return 0, EINVAL
	}
	f.offset = offset
	return offset, nil
}

// Truncate sets the file's size, filling with zeros.
func (f *File) Truncate(size int64) error {
	f.fs.lock()
	defer f.fs.unlock()
	if f.closed {
		return EBADF
	}
	if size < 0 || !f.writable() || !f.node.mode.IsFile() {
		return EINVAL
	}
	return f.fs.truncate(f.node, size)
}
