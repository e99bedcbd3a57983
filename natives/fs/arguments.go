package fs

import (
	"math"
	"path"
	"strings"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/types"
	"nodeglass/vfs"
)

func (r *request) arg(i int) goja.Value {
	if i < len(r.args) {
		return r.args[i]
	}
	return realm.Undefined
}

func (r *request) path(i int, name string) string { return r.toPath(r.fromURL(r.arg(i)), name) }

func (r *request) descriptor() int { return int(r.WantInteger(r.arg(0), "fd", 0, math.MaxInt32)) }

func (m *module) fromURL(v goja.Value) goja.Value {
	if realm.IsObject(v) && types.IsURL(v) {
		return m.Invoke(m.Builtin("url"), "fileURLToPath", v)
	}
	return v
}

func (m *module) toPath(v goja.Value, name string) (path string) {
	if goja.IsString(v) {
		path = v.String()
	} else if view, _ := engine.ViewOf(v); view.Type == "Uint8Array" {
		bytes, _ := realm.Bytes(v)
		path = string(bytes)
	} else {
		panic(m.InvalidArgType(name, v, "string", "Buffer", "URL"))
	}
	if strings.IndexByte(path, 0) >= 0 {
		panic(m.InvalidArgValue(name, v, "must be a string, Uint8Array, or URL without null bytes"))
	}
	return path
}

func (m *module) absolute(name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(m.Files.Cwd(), name)
}

// options is the argument that is an encoding, an object or absent.
type options struct {
	object       *goja.Object
	encodingName goja.Value
	encoding     encoding
}

func (m *module) toOptions(v goja.Value) options {
	given := options{encodingName: realm.Undefined}
	switch {
	case realm.IsNullish(v) || engine.IsFunction(v):
		return given
	case goja.IsString(v):
		given.encodingName = v
	case realm.IsObject(v):
		given.object = v.(*goja.Object)
		given.encodingName = given.get("encoding")
	default:
		panic(m.InvalidArgType("options", v, "string", "Object"))
	}
	given.encoding = m.toEncoding(given.encodingName)
	m.WantSignal(given.get("signal"), "options.signal")
	return given
}

func (o options) get(key string) goja.Value {
	if o.object == nil {
		return realm.Undefined
	}
	return realm.Get(o.object, key)
}

// flag returns a boolean option, for which null counts as absent.
func (m *module) flag(o options, key string) bool {
	value := o.get(key)
	return !realm.IsNullish(value) && m.WantBoolean(value, "options."+key)
}

// strictOption returns an option for which even undefined counts as a value, as long as the property exists.
func (m *module) strictOption(options goja.Value, key string, fallback any) (value goja.Value, name string) {
	if goja.IsUndefined(options) || !engine.HasOwn(m.WantObject(options, "options"), m.String(key)) {
		return m.ToValue(fallback), key
	}
	return realm.Get(options, key), "options." + key
}

const oSync = 0o4010000

// toOpenFlags reads flags such as "wx+", or a number.
func (m *module) toOpenFlags(v goja.Value, name string) int {
	if goja.IsNumber(v) {
		return int(m.WantInteger(v, name, math.MinInt32, math.MaxInt32))
	}
	if realm.IsNullish(v) {
		return vfs.O_RDONLY
	}
	if goja.IsString(v) {
		letters, readsAndWrites := strings.CutSuffix(v.String(), "+")
		if flags, ok := flagsOfLetters(letters); ok && readsAndWrites {
			return flags&^vfs.O_WRONLY | vfs.O_RDWR
		} else if ok {
			return flags
		}
	}
	panic(m.InvalidArgValue("flags", v, "is invalid"))
}

const (
	replacing = vfs.O_WRONLY | vfs.O_CREAT | vfs.O_TRUNC
	appending = vfs.O_WRONLY | vfs.O_CREAT | vfs.O_APPEND
)

func flagsOfLetters(letters string) (flags int, ok bool) {
	switch letters {
	case "r":
		return vfs.O_RDONLY, true
	case "rs", "sr":
		return oSync, true
	case "w":
		return replacing, true
	case "wx", "xw":
		return replacing | vfs.O_EXCL, true
	case "a":
		return appending, true
	case "ax", "xa":
		return appending | vfs.O_EXCL, true
	case "as", "sa":
		return appending | oSync, true
	}
	return 0, false
}

func (m *module) toFileMode(v goja.Value, name string, fallback int) int {
	if realm.IsNullish(v) {
		return fallback
	}
	return m.WantMode(v, name)
}

// toModeBits reads the mode of access or copyFile, each of which has three bits.
func (m *module) toModeBits(v goja.Value) int {
	if realm.IsNullish(v) {
		return 0
	}
	if !goja.IsNumber(v) {
		panic(m.bindingError(realm.TypeError, "ERR_INVALID_ARG_TYPE", "mode must be int32 or null/undefined"))
	}
	if goja.IsNaN(v) || goja.IsInfinity(v) {
		panic(m.bindingError(realm.RangeError, "ERR_OUT_OF_RANGE", "mode is out of range"))
	}
	if v.ToInteger() < 0 || v.ToInteger() > 7 {
		panic(m.bindingError(realm.RangeError, "ERR_OUT_OF_RANGE", "mode is out of range: >= 0 && <= 7"))
	}
	return int(v.ToInteger())
}

// toSeconds reads a Date, or seconds as a number or a string. A negative number means now.
func (m *module) toSeconds(v goja.Value, name string) float64 {
	switch {
	case engine.KindOf(v) == engine.KindDate:
		return engine.Unbox(v.(*goja.Object)).ToFloat() / 1000
	case goja.IsString(v) && !math.IsNaN(v.ToFloat()):
		return v.ToFloat()
	case !goja.IsNumber(v) || goja.IsNaN(v) || goja.IsInfinity(v):
		panic(m.InvalidArgType(name, v, "Date", "Time in seconds"))
	case v.ToFloat() < 0:
		return float64(m.Loop.Clock.Now().UnixMilli()) / 1000
	}
	return v.ToFloat()
}

// toTime is toSeconds at libuv's precision, a microsecond.
func (m *module) toTime(v goja.Value, name string) time.Time {
	const limit = 1 << 43 // beyond the range of a Date
	seconds := m.toSeconds(v, name)
	if math.IsNaN(seconds) {
		seconds = 0
	}
	whole, fraction := math.Modf(max(-limit, min(seconds, limit)))
	return time.Unix(int64(whole), int64(fraction*1e9)).Truncate(time.Microsecond)
}
