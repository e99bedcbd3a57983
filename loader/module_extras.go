package loader

import (
	"path"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
)

// defineExtras adds the members of require('module') that loading a module does not need.
func (m *Modules) defineExtras() {
	m.Method(m.class, "syncBuiltinESMExports", 0, m.syncBuiltinExports)
	m.Method(m.class, "stripTypeScriptTypes", 1, m.stripTypeScriptTypes)
	m.Method(m.class, "findPackageJSON", 1, m.findPackageJSON)
	m.Method(m.class, "register", 1, func(call goja.FunctionCall) goja.Value {
		return m.Invoke(m.Builtin("internal/module_hooks/register"), "register", call.Arguments...)
	})
	m.defineCompileCache()
	m.Lazy(m.class, []string{"_stat"}, realm.Plain, func(name string) goja.Value { return m.Function(name, 1, m.stat) })
	m.Refuse(m.class, "Module", "use module.findPackageJSON", "_readPackage")
	m.Lazy(m.class, []string{"SourceMap", "findSourceMap", "getSourceMapsSupport", "setSourceMapsSupport"}, realm.Plain, func(name string) goja.Value {
		return realm.Get(m.Builtin(choose(name == "SourceMap", "internal/bootstrap/source_map", sourceMapSupport)), name)
	})
}

// stat is Module._stat: 0 for a file, 1 for a folder, and otherwise a negative errno.
func (m *Modules) stat(call goja.FunctionCall) goja.Value {
	stat, err := m.Files.Stat(call.Argument(0).String())
	if err != nil {
		return realm.Get(m.FileError(err, "stat"), "errno")
	}
	return m.ToValue(choose(stat.IsDir(), 1, 0))
}

// defineCompileCache reports that there is no cache on disk: compiled code is kept in memory instead.
func (m *Modules) defineCompileCache() {
	statuses := m.Assign(m.CreateObject(nil), "FAILED", 0, "ENABLED", 1, "ALREADY_ENABLED", 2, "DISABLED", 3)
	m.Set(m.class, "constants", m.Freeze(m.Assign(m.CreateObject(nil), "compileCacheStatus", m.Freeze(statuses))))
	m.Method(m.class, "enableCompileCache", 1, func(goja.FunctionCall) goja.Value {
		return m.Record("status", realm.Get(statuses, "FAILED"), "message", "nodeglass keeps compiled code in memory only")
	})
	for _, name := range []string{"flushCompileCache", "getCompileCacheDir"} {
		m.Method(m.class, name, 0, func(goja.FunctionCall) goja.Value { return realm.Undefined })
	}
}

// findPackageJSON is module.findPackageJSON(specifier, base).
func (m *Modules) findPackageJSON(call goja.FunctionCall) goja.Value {
	if len(call.Arguments) == 0 {
		panic(m.MissingArgs("specifier"))
	}
	if _, isSymbol := call.Argument(0).(*goja.Symbol); isSymbol {
		m.WantString(call.Argument(0), "specifier")
	}
	base := m.Or(realm.Get(call.Argument(1), "href"), m.Or(call.Argument(1), "data:"))
	specifier, parentURL := call.Argument(0).String(), m.urlOf(m.WantString(base, "base"))
	if specifier != "" && specifier[0] != '.' && !path.IsAbs(specifier) && m.parseURL(specifier, realm.Undefined) == "" {
		return m.String(m.findPackageFolder(specifier, parentURL) + "/package.json")
	}
	pkg, err := m.Resolver.Scope(m.filenameOf(m.resolveLoosely(specifier, parentURL)))
	if m.throwIfFailed(err); pkg == nil {
		return realm.Undefined
	}
	return m.String(pkg.Path)
}

func (m *Modules) findPackageFolder(specifier, parentURL string) string {
	name, parent := specifier, m.filenameOf(parentURL)
	for dir := path.Dir(name); dir != "." && (dir[0] != '@' || path.Dir(dir) != "."); dir = path.Dir(dir) {
		name = dir
	}
	for _, folder := range resolve.NodeModulePaths(m.Resolver.Absolute(path.Dir(parent))) {
		if stat, err := m.Files.Stat(path.Join(folder, name)); err == nil && stat.IsDir() {
			return path.Join(folder, name)
		}
	}
	panic(m.Coded(realm.Error, "ERR_MODULE_NOT_FOUND", "Cannot find package '%s' imported from %s", name, parent))
}
