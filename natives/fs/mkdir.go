package fs

import (
	"errors"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

func mkdir(r *request) step {
	options := r.arg(1)
	recursive := r.WantBoolean(r.Or(realm.Get(options, "recursive"), false), "options.recursive")
	mode := r.toFileMode(realm.Get(options, "mode"), "options.mode", 0o777)
	if goja.IsNumber(options) || goja.IsString(options) {
		mode = r.WantMode(options, "mode")
	}
	path := r.path(0, "path")
	return func() error {
		if !recursive {
			return failed(r.Files.Mkdir(path, mode), "mkdir", path)
		}
		first, err := r.Files.MkdirParents(path, mode)
		if first != "" {
			r.result = r.String(first)
		}
		return failed(err, "mkdir", path)
	}
}

func mkdtemp(r *request) step {
	return r.makeTemporary(func(name goja.Value, _ string) goja.Value { return name })
}

func mkdtempDisposable(r *request) step {
	return r.makeTemporary(func(name goja.Value, path string) goja.Value {
		path = r.absolute(path) // the process may be elsewhere by the time of removal
		removal := &operation{name: "remove", prepare: func(r *request) step { return r.removeAll(path) }}
		dispose, asyncDispose := engine.DisposeSymbols()
		result, remove := r.NewObject(), r.syncFunction(removal)
		if r.form != syncForm {
			result, remove, dispose = r.CreateObject(nil), r.promiseFunction(removal, r.form), asyncDispose
		}
		r.Assign(result, "path", name, "remove", remove)
		r.DefineSymbol(result, dispose, remove, realm.Plain)
		return result
	})
}

func (r *request) makeTemporary(result func(name goja.Value, path string) goja.Value) step {
	options := r.toOptions(r.arg(1))
	prefix := r.path(0, "prefix")
	if strings.HasSuffix(prefix, "X") {
		r.warnOnce("mkdtemp() templates ending with X are not portable. For details see: https://nodejs.org/api/fs.html", "Warning", "")
	}
	return func() error {
		for {
			path := prefix + r.randomSuffix()
			err := r.Files.Mkdir(path, 0o700)
			if err == nil {
				r.result = result(r.name(path, options.encoding), path)
			}
			if !errors.Is(err, vfs.EEXIST) {
				return failed(err, "mkdtemp", prefix+"XXXXXX")
			}
		}
	}
}

func (m *module) randomSuffix() string {
	const alphabet = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	var suffix [6]byte
	for i := range suffix {
		suffix[i] = alphabet[m.Random.Uint64()%uint64(len(alphabet))]
	}
	return string(suffix[:])
}
