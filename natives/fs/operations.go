package fs

import "slices"

// operations lists everything that has a synchronous, a callback and a promise form.
var operations = [...]operation{
	{name: "access", required: 1, arity: 2, prepare: access},
	{name: "appendFile", required: 2, arity: 3, prepare: appendFile, traits: onEither},
	{name: "chmod", required: 2, arity: 2, prepare: chmod},
	{name: "chown", required: 3, arity: 3, prepare: chown},
	{name: "close", required: 1, arity: 1, prepare: closeDescriptor, traits: onDescriptor | optionalCallback},
	{name: "copyFile", required: 2, arity: 3, prepare: copyFile},
	{name: "cp", required: 2, arity: 3, prepare: cp},
	{name: "fchmod", required: 2, arity: 2, prepare: fchmod, traits: onDescriptor},
	{name: "fchown", required: 3, arity: 3, prepare: fchown, traits: onDescriptor},
	{name: "fdatasync", required: 1, arity: 1, prepare: fdatasync, traits: onDescriptor},
	{name: "fstat", required: 1, arity: 2, prepare: fstat, traits: onDescriptor},
	{name: "fsync", required: 1, arity: 1, prepare: fsync, traits: onDescriptor},
	{name: "ftruncate", required: 1, arity: 2, prepare: ftruncate, traits: onDescriptor},
	{name: "futimes", required: 3, arity: 3, prepare: futimes, traits: onDescriptor},
	{name: "glob", required: 1, arity: 2, prepare: expandGlob},
	{name: "lchown", required: 3, arity: 3, prepare: lchown},
	{name: "link", required: 2, arity: 2, prepare: link},
	{name: "lstat", required: 1, arity: 2, prepare: lstat},
	{name: "lutimes", required: 3, arity: 3, prepare: lutimes},
	{name: "mkdir", required: 1, arity: 2, prepare: mkdir},
	{name: "mkdtemp", required: 1, arity: 2, prepare: mkdtemp},
	{name: "open", required: 1, arity: 3, prepare: open},
	{name: "opendir", required: 1, arity: 2, prepare: opendir, callbackName: "callback"},
	{name: "read", required: 1, arity: 5, prepare: read, traits: onDescriptor, countKey: "bytesRead", echoKey: "buffer"},
	{name: "readdir", required: 1, arity: 2, prepare: readdir},
	{name: "readFile", required: 1, arity: 2, prepare: readFile, traits: onEither},
	{name: "readlink", required: 1, arity: 2, prepare: readlink},
	{name: "readv", required: 2, arity: 3, prepare: readv, traits: onDescriptor, countKey: "bytesRead", echoKey: "buffers"},
	{name: "realpath", required: 1, arity: 2, prepare: realpath},
	{name: "rename", required: 2, arity: 2, prepare: rename},
	{name: "rm", required: 1, arity: 2, prepare: rm},
	{name: "rmdir", required: 1, arity: 2, prepare: rmdir},
	{name: "stat", required: 1, arity: 2, prepare: stat},
	{name: "statfs", required: 1, arity: 2, prepare: statfs},
	{name: "symlink", required: 2, arity: 3, prepare: symlink},
	{name: "truncate", required: 1, arity: 2, prepare: truncate},
	{name: "unlink", required: 1, arity: 1, prepare: unlink},
	{name: "utimes", required: 3, arity: 3, prepare: utimes},
	{name: "write", required: 2, arity: 5, prepare: write, traits: onDescriptor, countKey: "bytesWritten", echoKey: "buffer"},
	{name: "writeFile", required: 2, arity: 3, prepare: writeFile, traits: onEither},
	{name: "writev", required: 2, arity: 3, prepare: writev, traits: onDescriptor, countKey: "bytesWritten", echoKey: "buffers"},
}

// These lack a form, or are not found under their name.
var (
	nativeRealpathOperation    = operation{name: "realpath", required: 1, arity: 2, prepare: nativeRealpath}
	mkdtempDisposableOperation = operation{name: "mkdtempDisposable", arity: 2, prepare: mkdtempDisposable}
	lchmodOperation            = operation{name: "lchmod", arity: 2, prepare: lchmod}
)

func operationNamed(name string) *operation {
	return &operations[slices.IndexFunc(operations[:], func(op operation) bool { return op.name == name })]
}

// operationNames lists the operations that keep selects, each once for every suffix.
func operationNames(keep func(traits) bool, suffixes ...string) (names []string) {
	for _, op := range &operations {
		for _, suffix := range suffixes {
			if keep(op.traits) {
				names = append(names, op.name+suffix)
			}
		}
	}
	return names
}
