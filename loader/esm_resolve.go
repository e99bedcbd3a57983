package loader

import (
	"errors"
	"path"
	"path/filepath"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
)

// A resolution is where an import leads. The format is "" until something has decided it.
type resolution struct {
	url, format string
	attributes  importAttributes
}

// importAttributes are the pairs of `with { ... }`.
type importAttributes [][2]string

func (a importAttributes) kind() string {
	for _, pair := range a {
		if pair[0] == "type" {
			return pair[1]
		}
	}
	return ""
}

// resolveImport goes through the hooks of module.registerHooks if there are any.
func (m *Modules) resolveImport(request engine.ModuleRequest, parentURL string) resolution {
	if m.hooks != nil {
		return m.resolveImportHooked(request, parentURL)
	}
	found := m.resolveImportCached(request.Specifier, parentURL, m.conditions("import"))
	found.attributes = request.Attributes
	return found
}

func (m *Modules) resolveImportCached(specifier, parentURL string, conditions []string) resolution {
	key := [2]string{parentURL, specifier}
	found, known := m.imports.resolutions[key]
	if !known {
		found.url = m.importURL(specifier, parentURL, conditions)
		if filename, isFile := resolve.FilePath(found.url); isFile {
			found.format = m.declaredFormat(filename)
		}
		m.imports.resolutions[key] = found
	}
	return found
}

func (m *Modules) importURL(specifier, parentURL string, conditions []string) string {
	q := resolve.Request{Specifier: specifier, Conditions: conditions, KeepSymlinks: m.Options.On("preserve-symlinks")}
	parent, parentIsFile := resolve.FilePath(parentURL)
	switch {
	case strings.HasPrefix(specifier, "node:"):
		return specifier
	case strings.HasPrefix(specifier, "data:"):
		return m.parseURL(specifier, realm.Undefined)
	case parentURL == "":
		if _, given := m.Options.Value("input-type"); given {
			panic(m.Coded(realm.Error, "ERR_INPUT_TYPE_NOT_ALLOWED", "--input-type can only be used with string input via --eval, --print, or STDIN"))
		}
		q.KeepSymlinks = m.Options.On("preserve-symlinks-main")
		parent = m.workingFolder()
	case !parentIsFile && !m.Resolver.IsBuiltin(specifier):
		q.Specifier, parent = m.resolveWithoutFile(specifier, parentURL), parentURL
	}
	q.Parent = parent
	url, err := m.Resolver.Import(q)
	if failure, ok := errors.AsType[*resolve.Error](err); ok && (failure.Code == "ERR_MODULE_NOT_FOUND" || failure.Code == "ERR_UNSUPPORTED_DIR_IMPORT") {
		failure.Message += m.commonJSHint(q)
	}
	m.throwIfFailed(err)
	return url
}

// workingFolder is the parent of what the command line imports.
func (m *Modules) workingFolder() string { return strings.TrimSuffix(m.Files.Cwd(), "/") + "/" }

// resolveWithoutFile serves a parent that has no folder or package, such as a data: URL.
func (m *Modules) resolveWithoutFile(specifier, parentURL string) string {
	isPath := resolve.IsRelative(specifier) || path.IsAbs(specifier)
	url := m.parseURL(specifier, choose(isPath, m.String(parentURL), realm.Undefined))
	if url == "" {
		panic(m.Coded(realm.TypeError, "ERR_UNSUPPORTED_RESOLVE_REQUEST",
			`Failed to resolve module specifier "%s" from "%s": Invalid relative URL or base scheme is not hierarchical.`, specifier, parentURL))
	}
	return url
}

// parseURL returns a URL in its normal form, or "" if it is not one.
func (m *Modules) parseURL(text string, base goja.Value) string {
	return plainText(realm.Get(m.Invoke(realm.Get(m.Builtin("url"), "URL"), "parse", m.String(text), base), "href"))
}

// commonJSHint suggests the specifier of the file that require would have found.
func (m *Modules) commonJSHint(q resolve.Request) string {
	specifier, dir := m.filenameOf(q.Specifier), m.Resolver.Absolute(path.Dir(q.Parent))
	isRelative := resolve.IsRelative(specifier)
	filename := m.findQuietly(specifier, choose(isRelative, []string{dir}, resolve.NodeModulePaths(dir)), false)
	suggestion := resolve.FileURL(filename)
	switch name, _, _ := strings.Cut(specifier, "/"); {
	case filename == "":
		return ""
	case isRelative:
		suggestion, _ = filepath.Rel(resolve.FileURL(dir), suggestion) // both are absolute
		suggestion = filepath.ToSlash(suggestion)
		if !resolve.IsRelative(suggestion) {
			suggestion = "./" + suggestion
		}
	case name != "" && strings.Contains(suggestion, "/node_modules/"+name+"/"):
		suggestion = suggestion[strings.LastIndex(suggestion, "/node_modules/"+name+"/")+len("/node_modules/"):]
	case name == "":
		suggestion = filename
	}
	return choose(suggestion == specifier, "", "\nDid you mean to import \""+suggestion+"\"?")
}

// findQuietly returns the file that require would find, or "".
func (m *Modules) findQuietly(specifier string, folders []string, isMain bool) string {
	defer m.hideProbes()()
	if path.IsAbs(specifier) {
		folders = []string{""}
	}
	filename, _ := m.Resolver.InFolders(m.requestFor(specifier, isMain, realm.Undefined), folders, m.static("_extensions").Keys())
	return filename
}

// hideProbes keeps the resolver's work out of the trace, until the function returned is called.
func (m *Modules) hideProbes() (restore func()) {
	observe := m.Resolver.Observe
	m.Resolver.Observe = nil
	return func() { m.Resolver.Observe = observe }
}

func (m *Modules) fillImportMeta(meta *goja.Object, url string, isMain bool) {
	if filename, isFile := resolve.FilePath(url); isFile {
		m.Assign(meta, "dirname", path.Dir(filename), "filename", filename)
	}
	m.Set(meta, "main", isMain)
	m.Method(meta, "resolve", 1, func(call goja.FunctionCall) goja.Value {
		parentURL := choose(m.Options.On("experimental-import-meta-resolve"), m.Or(call.Argument(1), url).String(), url)
		return m.String(m.resolveLoosely(call.Argument(0).String(), parentURL))
	})
	m.Set(meta, "url", url)
}

// resolveLoosely gives the URL of a folder or a missing file too.
func (m *Modules) resolveLoosely(specifier, parentURL string) (url string) {
	if thrown := m.Try(func() { url = m.resolveImport(engine.ModuleRequest{Specifier: specifier}, parentURL).url }); thrown != nil {
		if url = plainText(peek(thrown.Value(), "url")); url == "" {
			panic(thrown)
		}
	}
	return url
}
