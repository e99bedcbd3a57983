package loader

import (
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
)

// conditions lists those that "exports" and "imports" match for kind, "require" or "import".
func (m *Modules) conditions(kind string) []string {
	conditions := []string{kind, "node"}
	if !m.Options.Off("addons") {
		conditions = append(conditions, "node-addons")
	}
	if !m.Options.Off("require-module") {
		conditions = append(conditions, "module-sync")
	}
	return append(conditions, m.Options.List("conditions")...)
}

// requestFor describes a require to the resolver. conditions, if given, is an iterable of names.
func (m *Modules) requestFor(specifier string, isMain bool, conditions goja.Value) resolve.Request {
	q := resolve.Request{Specifier: specifier, KeepSymlinks: m.Options.On(choose(isMain, "preserve-symlinks-main", "preserve-symlinks"))}
	if q.Conditions = m.requireConditions; realm.IsObject(conditions) {
		q.Conditions = realm.StringItems(m.Invoke(m.Intrinsic("Array"), "from", conditions))
	}
	return q
}

// resolveFilename is Module._resolveFilename(request, parent, isMain, options).
func (m *Modules) resolveFilename(call goja.FunctionCall) goja.Value {
	request, parent, isMain, options := m.WantString(call.Argument(0), "request"), call.Argument(1), call.Argument(2), call.Argument(3)
	if m.Resolver.IsBuiltin(request) {
		return call.Argument(0)
	}
	folders, conditions := m.foldersFor(request, parent, realm.Get(options, "paths")), realm.Get(options, "conditions")

	q := m.requestFor(request, false, conditions)
	if filename := realm.Get(parent, "filename"); filename.ToBoolean() {
		q.Parent = m.Resolver.Absolute(filename.String())
	} else if id := realm.Get(parent, "id").String(); id == "<repl>" || id == "internal/preload" {
		q.Parent = m.Files.Cwd() + "/"
	}
	filename, err := m.Resolver.InScope(q)
	if m.throwIfFailed(err); filename != "" {
		return m.String(filename)
	}
	if found := m.Invoke(m.class, "_findPath", call.Argument(0), folders, isMain, conditions); found.ToBoolean() {
		return found
	}
	panic(m.notFound(request, parent))
}

func (m *Modules) notFound(request string, parent goja.Value) *goja.Object {
	var stack []string
	var seen []goja.Value
	for ; realm.IsObject(parent) && !slices.Contains(seen, parent); parent = realm.GetSymbol(parent, keyParent) {
		name := realm.Get(parent, "filename")
		stack, seen = append(stack, choose(name.ToBoolean(), name, realm.Get(parent, "id")).String()), append(seen, parent)
	}
	message := "Cannot find module '" + request + "'"
	if len(stack) > 0 {
		message += "\nRequire stack:\n- " + strings.Join(stack, "\n- ")
	}
	return m.Assign(m.NewError(realm.Error, message), "code", "MODULE_NOT_FOUND", "requireStack", m.Strings(stack))
}

// foldersFor returns the folders to search: the parent's, or those of require.resolve's `paths` option.
func (m *Modules) foldersFor(request string, parent, paths goja.Value) goja.Value {
	switch {
	case goja.IsUndefined(paths):
		return m.Invoke(m.class, "_resolveLookupPaths", m.String(request), parent)
	case !engine.IsArray(paths):
		panic(m.InvalidArgValue("options.paths", paths, "is invalid"))
	case resolve.IsRelative(request):
		return paths
	}
	var folders []string
	for _, start := range realm.Items(paths) {
		standIn := m.Assign(m.newModule("", realm.Null), "paths", m.Invoke(m.class, "_nodeModulePaths", start))
		for _, folder := range realm.StringItems(m.foldersFor(request, standIn, realm.Undefined)) {
			if !slices.Contains(folders, folder) {
				folders = append(folders, folder)
			}
		}
	}
	return m.Strings(folders)
}

// lookupPaths is Module._resolveLookupPaths(request, parent).
func (m *Modules) lookupPaths(call goja.FunctionCall) goja.Value {
	request, parent := call.Argument(0).String(), call.Argument(1)
	switch filename := realm.Get(parent, "filename"); {
	case m.Resolver.IsBuiltin(request):
		return realm.Null
	case !resolve.IsRelative(request) && !strings.HasPrefix(request, ".."):
		folders := append(realm.StringItems(realm.Get(parent, "paths")), m.globalPaths...)
		return choose(len(folders) > 0, goja.Value(m.Strings(folders)), realm.Null)
	case filename.ToBoolean() && realm.Get(parent, "id").ToBoolean():
		return m.Array(m.String(resolve.Dir(filename.String())))
	}
	return m.Array(m.String("."))
}

// findPath is Module._findPath(request, folders, isMain, conditions). It gives false if there is no file.
func (m *Modules) findPath(call goja.FunctionCall) goja.Value {
	request, folders := m.WantString(call.Argument(0), "path"), []string{""}
	if !path.IsAbs(request) {
		if slices.ContainsFunc(realm.Items(call.Argument(1)), func(v goja.Value) bool { return !goja.IsString(v) }) {
			panic(m.InvalidArgType("paths", call.Argument(1), "array of strings"))
		}
		folders = realm.StringItems(call.Argument(1))
	}
	cache, key := m.static("_pathCache"), request+"\x00"+strings.Join(folders, "\x00")
	if known := realm.Get(cache, key); known.ToBoolean() {
		return known
	}
	q := m.requestFor(request, call.Argument(2).ToBoolean(), call.Argument(3))
	filename, err := m.Resolver.InFolders(q, folders, m.extensions())
	if m.throwIfFailed(err); filename == "" {
		return m.ToValue(false)
	}
	m.Set(cache, key, filename)
	return m.String(filename)
}

// extensions lists those that have a handler.
func (m *Modules) extensions() []string {
	keys := engine.OwnStringKeys(m.static("_extensions"), false)
	extensions := make([]string, len(keys))
	for i, key := range keys {
		extensions[i] = key.String()
	}
	return extensions
}

// initPaths reads the folders that are searched after every node_modules.
func (m *Modules) initPaths() {
	m.globalPaths = nil
	if !m.Options.Off("global-search-paths") {
		m.globalPaths = strings.FieldsFunc(m.Getenv("NODE_PATH"), func(c rune) bool { return c == ':' })
		if home := m.Getenv("HOME"); home != "" {
			m.globalPaths = append(m.globalPaths, m.Resolver.Absolute(home, ".node_modules"), m.Resolver.Absolute(home, ".node_libraries"))
		}
		m.globalPaths = append(m.globalPaths, path.Join(ExecPath, "../../lib/node"))
	}
	m.Set(m.class, "globalPaths", m.Strings(m.globalPaths))
}
