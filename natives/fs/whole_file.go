package fs

import (
	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

// isFileHandle says whether fs.promises was given a FileHandle in place of a path.
func (r *request) isFileHandle() bool {
	given := r.arg(0)
	return r.form == promiseForm && goja.IsNumber(realm.Get(given, "fd")) &&
		r.InstanceOf(given, r.script("file_handle", "FileHandle").(*goja.Object))
}

// onPathOrDescriptor returns the first step of work on the file that the first argument stands for.
func (r *request) onPathOrDescriptor(flags, mode int, work func(fd int) step) step {
	if r.isDescriptor() {
		return work(int(r.arg(0).ToInteger()))
	}
	return r.openThen(r.path(0, "path"), flags, mode, work)
}

func readFile(r *request) step {
	options := r.toOptions(r.arg(1))
	if r.isFileHandle() {
		return r.delegate(realm.Get(r.arg(0), "readFile"), r.arg(0), r.arg(1))
	}
	r.signal = options.get("signal")
	flags := r.toOpenFlags(options.get("flag"), "options.flag")
	if r.mayTakeShortcut() && flags == vfs.O_RDONLY {
		if data, err := r.readAtOnce(options.encoding); err == nil {
			r.result = r.content(data, options.encoding)
			return nil
		}
	}
	return r.readInSteps(flags, options.encoding)
}

// readAtOnce copies a file only for a Buffer, which may be changed.
func (r *request) readAtOnce(as encoding) ([]byte, error) {
	if !as.asText {
		return r.Files.ReadFile(r.path(0, "path"))
	}
	text, err := r.Files.ReadText(r.path(0, "path"))
	return bytesOf(text), err
}

// mayTakeShortcut says whether readFile or writeFile can try to do its work in one call of vfs, which halves
// its time. A failed try changes nothing; the steps then name the system call, or reach a standard stream.
func (r *request) mayTakeShortcut() bool { return r.form == syncForm && goja.IsString(r.arg(0)) }

func (r *request) readInSteps(flags int, as encoding) step {
	finish := func(data []byte) {
		r.result = r.content(data, as)
		r.then(r.idle(nil)) // close
	}
	return r.onPathOrDescriptor(flags, 0o666, func(fd int) step {
		return r.idle(r.onFile(fd, "read", func(file *vfs.File) error { // fstat, then read
			if stream, ok := file.Stdio(); ok && stream == 0 {
				r.readAllStdin(nil, finish)
				return nil
			}
			data, err := file.ReadRest()
			if err == nil {
				finish(data)
			}
			return err
		}))
	})
}

func (r *request) readAllStdin(data []byte, finish func([]byte)) {
	r.readStdin(defaultReadSize, func(chunk []byte) {
		if len(chunk) == 0 {
			finish(data)
		} else {
			r.readAllStdin(append(data, chunk...), finish)
		}
	})
}

func writeFile(r *request) step  { return r.writeWhole(replacing) }
func appendFile(r *request) step { return r.writeWhole(appending) }

func (r *request) writeWhole(flags int) step {
	options := r.toOptions(r.arg(2))
	if flag := options.get("flag"); flag.ToBoolean() {
		flags = r.toOpenFlags(flag, "flags")
	}
	flushes, mode := r.flag(options, "flush"), r.toFileMode(options.get("mode"), "mode", 0o666)
	if r.isFileHandle() {
		return r.delegate(realm.Get(r.arg(0), "writeFile"), r.arg(0), r.arg(1), r.arg(2))
	}
	r.signal = options.get("signal")
	data, isView := realm.Bytes(r.arg(1))
	if !isView && r.form >= promiseForm && r.isIterable(r.arg(1)) {
		return r.writeIterable(flags, mode, options)
	}
	if !isView {
		data = r.encodeData(r.arg(1), "data", options.encoding.Encoding)
	}
	if r.mayTakeShortcut() && flags == replacing && !flushes && r.Files.ReplaceFile(r.path(0, "path"), data, 0, mode) == nil {
		return nil
	}
	return r.writeInSteps(data, flags, mode, flushes)
}

func (r *request) writeInSteps(data []byte, flags, mode int, flushes bool) step {
	// The old content goes only when the new is known to fit.
	replaces := flags&vfs.O_TRUNC != 0 && !r.isDescriptor()
	return r.onPathOrDescriptor(flags&^vfs.O_TRUNC, mode, func(fd int) step {
		return r.onFile(fd, "write", func(file *vfs.File) error {
			if r.then(r.idle(nil)); flushes { // close
				r.then(r.flushThroughExports(fd))
			}
			if replaces && !isStdio(file) {
				return file.Replace(data)
			}
			return r.writeTo(file, data, vfs.Current)
		})
	})
}

func (r *request) isIterable(v goja.Value) bool {
	asyncIterator := r.Intrinsic("Symbol").Get("asyncIterator").(*goja.Symbol)
	return engine.IsFunction(realm.GetSymbol(v, goja.SymIterator)) || engine.IsFunction(realm.GetSymbol(v, asyncIterator))
}

func (r *request) writeIterable(flags, mode int, options options) step {
	chunks := r.arg(1)
	return r.onPathOrDescriptor(flags, mode, func(fd int) step {
		writeChunks := r.script("iterators", "writeChunks")
		return r.delegate(writeChunks, realm.Undefined, r.ToValue(fd), chunks, options.encodingName, r.signal)
	})
}

// flushThroughExports calls fs.fsync or fs.fsyncSync, so that a program can tell that it happened.
func (r *request) flushThroughExports(fd int) step {
	return func() error {
		switch r.form {
		case syncForm:
			r.Invoke(r.Builtin("fs"), "fsyncSync", r.ToValue(fd))
		case callbackForm:
			promisified := r.Invoke(r.Builtin("util"), "promisify", realm.Get(r.Builtin("fs"), "fsync"))
			r.await(r.Call(promisified, realm.Undefined, r.ToValue(fd)), func(goja.Value) error { return nil })
		}
		return nil
	}
}

// openAsBlob reads the file at once, so that later changes to it do not make the Blob unreadable as in Node.
func (m *module) openAsBlob(call goja.FunctionCall) goja.Value {
	options := m.WantObject(m.Or(call.Argument(1), m.NewObject()), "options")
	mediaType := ""
	if given := realm.Get(options, "type"); given.ToBoolean() {
		mediaType = m.WantString(given, "options.type")
	}
	data, err := m.Files.ReadFile(m.toPath(m.fromURL(call.Argument(0)), "path"))
	if err != nil {
		panic(m.bindingError(realm.TypeError, "ERR_INVALID_ARG_VALUE", "Unable to open file as blob"))
	}
	blob := m.Construct(realm.Get(m.Builtin("buffer"), "Blob"), m.Array(m.Uint8Array(data)), m.Record("type", mediaType))
	return m.Invoke(m.Intrinsic("Promise"), "resolve", blob)
}
