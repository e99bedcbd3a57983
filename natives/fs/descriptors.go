package fs

import (
	"errors"
	"io"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

var stdioPaths = [...]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}

// file returns what a descriptor refers to. The standard streams are their devices.
func (m *module) file(fd int) (file *vfs.File, err error) {
	if fd < 0 || fd >= len(m.stdio) {
		return m.Files.File(fd)
	}
	if m.stdio[fd] == nil {
		m.stdio[fd], err = m.Files.OpenFile(stdioPaths[fd], vfs.O_RDWR, 0)
	}
	return m.stdio[fd], err
}

// onFile returns the step that makes a system call on a descriptor.
func (r *request) onFile(fd int, syscall string, call func(*vfs.File) error) step {
	return func() error {
		file, err := r.file(fd)
		if err == nil {
			err = call(file)
		}
		return failed(err, syscall)
	}
}

func isStdio(file *vfs.File) bool {
	_, ok := file.Stdio()
	return ok
}

func open(r *request) step {
	path := r.path(0, "path")
	flags, mode := r.toOpenFlags(r.arg(1), "flags"), r.toFileMode(r.arg(2), "mode", 0o666)
	return func() error {
		fd, err := r.Files.Open(path, flags, mode)
		if err != nil {
			return failed(err, "open", path)
		}
		r.track(fd, true)
		if r.result = r.ToValue(fd); r.form == promiseForm {
			r.result = r.Construct(r.script("file_handle", "FileHandle"), r.result)
		}
		return nil
	}
}

func closeDescriptor(r *request) step {
	fd := r.descriptor()
	return r.onFile(fd, "close", func(file *vfs.File) error {
		if fd < len(r.stdio) {
			return file.Close()
		}
		r.track(fd, false)
		return r.Files.Close(fd)
	})
}

func fsync(r *request) step     { return r.onFile(r.descriptor(), "fsync", flush) }
func fdatasync(r *request) step { return r.onFile(r.descriptor(), "fdatasync", flush) }

// flush has nothing to wait for: a write is complete when it returns.
func flush(file *vfs.File) error {
	if isStdio(file) {
		return vfs.EINVAL
	}
	return nil
}

func (r *request) truncatedLength() int64 {
	return max(0, r.WantInteger(r.Or(r.arg(1), 0), "len", -realm.MaxSafeInteger, realm.MaxSafeInteger))
}

func ftruncate(r *request) step {
	length := r.truncatedLength()
	return r.onFile(r.descriptor(), "ftruncate", func(file *vfs.File) error { return file.Truncate(length) })
}

func truncate(r *request) step {
	length := r.truncatedLength()
	return r.openThen(r.path(0, "path"), vfs.O_RDWR, 0, func(fd int) step {
		return r.onFile(fd, "ftruncate", func(file *vfs.File) error {
			r.then(r.idle(nil))
			return file.Truncate(length)
		})
	})
}

// openThen returns the step that opens a file for as long as the request lasts.
func (r *request) openThen(path string, flags, mode int, next func(fd int) step) step {
	return func() error {
		fd, err := r.Files.Open(path, flags, mode)
		if err != nil {
			return failed(err, "open", path)
		}
		r.opened = fd
		r.then(next(fd))
		return nil
	}
}

// readStdin waits for up to limit bytes of standard input, without holding up the loop unless the form is
// synchronous, and passes them on. There are none at the end of the input.
func (r *request) readStdin(limit int, next func(chunk []byte)) {
	chunk := make([]byte, min(limit, 64<<10))
	var count int
	var err error
	r.then(func() error {
		if err != nil && !errors.Is(err, io.EOF) {
			return failed(err, "read")
		}
		next(chunk[:count])
		return nil
	})
	if r.form == syncForm {
		count, err = r.ReadStdin(chunk)
		return
	}
	r.wait = func(resume func()) {
		r.Loop.Work(r.resourceKind(), func() { count, err = r.Stdin.ReadContext(r.Context(), chunk) }, resume)
	}
}

// readInto fills buffers in turn, and makes the count the result.
func (r *request) readInto(fd int, buffers [][]byte, position int64) step {
	return r.onFile(fd, "read", func(file *vfs.File) error {
		if stream, ok := file.Stdio(); ok && stream == 0 && len(buffers) > 0 {
			r.readStdin(len(buffers[0]), func(chunk []byte) { r.result = r.ToValue(copy(buffers[0], chunk)) })
			return nil
		}
		total := 0
		for _, buffer := range buffers {
			count, err := file.Pread(buffer, advanced(position, total))
			if err != nil {
				return err
			}
			total += count
		}
		r.result = r.ToValue(total)
		return nil
	})
}

// writeFrom writes buffers in turn, and makes the count the result.
func (r *request) writeFrom(fd int, buffers [][]byte, position int64) step {
	return r.onFile(fd, "write", func(file *vfs.File) error {
		total := 0
		for _, buffer := range buffers {
			if err := r.writeTo(file, buffer, advanced(position, total)); err != nil {
				return err
			}
			total += len(buffer)
		}
		r.result = r.ToValue(total)
		return nil
	})
}

func (m *module) writeTo(file *vfs.File, data []byte, position int64) error {
	if stream, ok := file.Stdio(); ok && stream != 0 {
		return m.Write(stream, data)
	}
	return file.Pwrite(data, position)
}

func advanced(position int64, count int) int64 {
	if position == vfs.Current {
		return position
	}
	return position + int64(count)
}

// isDescriptor says whether the first argument of readFile or writeFile is not a path.
func (r *request) isDescriptor() bool {
	v := r.arg(0)
	return r.form != promiseForm && goja.IsNumber(v) && v.ToFloat() == float64(int32(v.ToInteger()))
}
