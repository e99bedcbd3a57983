// Package path is node:path.
package path

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/path/glob"
	"nodeglass/natives/path/lexical"
	"nodeglass/natives/util/wtf8"
)

// Package lists the modules.
var Package = loader.Package{
	Name: "path",
	Modules: map[string]loader.Builtin{
		"path":       {Native: newModule},
		"path/posix": {Alias: "path"},
		"path/win32": {Alias: "path.win32"},
	},
}

// flavor is path.posix or path.win32.
type flavor struct {
	*loader.Process
	style lexical.Style
}

type method struct {
	name   string
	length int
	body   func(flavor, goja.FunctionCall) goja.Value
}

var methods = [...]method{
	{"resolve", 0, flavor.resolve},
	{"normalize", 1, flavor.normalize},
	{"isAbsolute", 1, flavor.isAbsolute},
	{"join", 0, flavor.join},
	{"relative", 2, flavor.relative},
	{"toNamespacedPath", 1, flavor.toNamespacedPath},
	{"dirname", 1, flavor.dirname},
	{"basename", 2, flavor.basename},
	{"extname", 1, flavor.extname},
	{"format", 1, flavor.format},
	{"parse", 1, flavor.parse},
	{"matchesGlob", 2, flavor.matchesGlob},
}

func newModule(p *loader.Process) *goja.Object {
	driveCwd := func(drive string) string {
		return p.Or(realm.Get(realm.Get(p.Object, "env"), "="+drive), "").String()
	}
	posix := flavor{p, lexical.POSIX{}}.exports(":")
	win32 := flavor{p, lexical.Windows{DriveCwd: driveCwd}}.exports(";")
	for _, exports := range []*goja.Object{posix, win32} {
		p.Assign(exports, "win32", win32, "posix", posix, "_makeLong", exports.Get("toNamespacedPath"))
	}
	return posix
}

func (f flavor) exports(delimiter string) *goja.Object {
	exports := f.NewObject()
	for _, m := range methods {
		f.Method(exports, m.name, m.length, func(call goja.FunctionCall) goja.Value { return m.body(f, call) })
	}
	return f.Assign(exports, "sep", f.style.Separator(), "delimiter", delimiter)
}

// text returns a string argument, lone surrogates included.
func (f flavor) text(v goja.Value, name string) string {
	if !goja.IsString(v) {
		panic(f.InvalidArgType(name, v, "string"))
	}
	return engine.Text(v)
}

func (f flavor) path(call goja.FunctionCall) string { return f.text(call.Argument(0), "path") }

// cwd goes through process.cwd, which programs replace in their tests.
func (f flavor) cwd() string { return f.Invoke(f.Object, "cwd").String() }

func (f flavor) absolute(path string) string {
	return f.style.Resolve(1, func(int) string { return path }, f.cwd)
}

func (f flavor) resolve(call goja.FunctionCall) goja.Value {
	pathAt := func(i int) string {
		if !goja.IsString(call.Arguments[i]) {
			panic(f.InvalidArgType("paths["+strconv.Itoa(i)+"]", call.Arguments[i], "string"))
		}
		return engine.Text(call.Arguments[i])
	}
	return engine.FromText(f.style.Resolve(len(call.Arguments), pathAt, f.cwd))
}

func (f flavor) normalize(call goja.FunctionCall) goja.Value {
	return engine.FromText(f.style.Normalize(f.path(call)))
}

func (f flavor) isAbsolute(call goja.FunctionCall) goja.Value {
	return f.ToValue(f.style.IsAbsolute(f.path(call)))
}

func (f flavor) join(call goja.FunctionCall) goja.Value {
	parts := make([]string, 0, len(call.Arguments))
	for _, argument := range call.Arguments {
		if part := f.text(argument, "path"); part != "" {
			parts = append(parts, part)
		}
	}
	return engine.FromText(f.style.Join(parts))
}

func (f flavor) relative(call goja.FunctionCall) goja.Value {
	from, to := f.text(call.Argument(0), "from"), f.text(call.Argument(1), "to")
	return engine.FromText(f.style.Relative(f.absolute(from), f.absolute(to)))
}

func (f flavor) toNamespacedPath(call goja.FunctionCall) goja.Value {
	path := call.Argument(0)
	if windows, ok := f.style.(lexical.Windows); ok && goja.IsString(path) && path.ToBoolean() {
		if resolved := f.absolute(engine.Text(path)); wtf8.Length(resolved) > 2 {
			return engine.FromText(windows.Namespaced(resolved))
		}
	}
	return path
}

func (f flavor) dirname(call goja.FunctionCall) goja.Value {
	return engine.FromText(f.style.Dirname(f.path(call)))
}

func (f flavor) basename(call goja.FunctionCall) goja.Value {
	suffix := f.text(f.Or(call.Argument(1), ""), "suffix")
	return engine.FromText(lexical.Basename(f.style, f.path(call), suffix))
}

func (f flavor) extname(call goja.FunctionCall) goja.Value {
	return engine.FromText(lexical.Extname(f.style, f.path(call)))
}

func (f flavor) format(call goja.FunctionCall) goja.Value {
	parts := f.WantObject(call.Argument(0), "pathObject")
	part := func(key string) string {
		if value := realm.Get(parts, key); value.ToBoolean() {
			return engine.Text(value)
		}
		return ""
	}
	root, dir, base := part("root"), part("dir"), part("base")
	if base == "" {
		if base = part("name"); part("ext") != "" {
			base += "." + strings.TrimPrefix(part("ext"), ".")
		}
	}
	if dir == "" || dir == root {
		return engine.FromText(root + base)
	}
	return engine.FromText(dir + f.style.Separator() + base)
}

func (f flavor) parse(call goja.FunctionCall) goja.Value {
	parts := lexical.Parse(f.style, f.path(call))
	text := engine.FromText
	return f.Record("root", text(parts.Root), "dir", text(parts.Dir), "base", text(parts.Base), "ext", text(parts.Ext),
		"name", text(parts.Name))
}

func (f flavor) matchesGlob(call goja.FunctionCall) goja.Value {
	path := strings.ReplaceAll(f.path(call), f.style.Separator(), "/")
	return f.ToValue(CompileGlob(f.Process, f.text(call.Argument(1), "pattern")).Matches(path))
}

// CompileGlob compiles a program's pattern, or throws.
func CompileGlob(p *loader.Process, pattern string) glob.Pattern {
	if len(pattern) > glob.MaxLength {
		panic(p.NewError(realm.TypeError, "pattern is too long"))
	}
	return glob.Compile(pattern)
}
