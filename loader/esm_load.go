package loader

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// A loadedSource is the text behind a URL, and how to run it.
type loadedSource struct {
	url, format, text string
}

func (m *Modules) loadImport(found resolution) loadedSource {
	if m.hooks != nil {
		return m.loadImportHooked(found)
	}
	return m.loadImportUnhooked(found)
}

func (m *Modules) loadImportUnhooked(found resolution) loadedSource {
	source := loadedSource{url: found.url, format: found.format}
	var natural string // the format, unless resolution has decided it
	switch scheme, _, _ := strings.Cut(found.url, ":"); strings.ToLower(scheme) {
	case "node":
		natural = "builtin"
	case "data":
		source.text, natural = m.readDataURL(found.url)
	case "file":
		filename := m.filenameOf(found.url)
		if source.text = m.readImported(filename); found.format == "" {
			natural = m.formatByContent(filename, source)
		}
	default:
		supported := choose(scheme == "http" || scheme == "https", "file and data", "file, data, and node")
		panic(m.Coded(realm.Error, "ERR_UNSUPPORTED_ESM_URL_SCHEME",
			"Only URLs with a scheme in: %s are supported by the default ESM loader. Received protocol '%s:'", supported, strings.ToLower(scheme)))
	}
	if source.format == "" {
		source.format = natural
	}
	m.checkAttributes(source, found.attributes)
	return source
}

func (m *Modules) readImported(filename string) string {
	return strings.TrimPrefix(engine.SourceText(m.readFile(filename).ToString().(goja.String)), "\ufeff")
}

// readDataURL returns the format that the media type stands for, or else the media type.
func (m *Modules) readDataURL(url string) (text, format string) {
	withoutFragment, _, _ := strings.Cut(strings.TrimPrefix(url, "data:"), "#")
	header, body, valid := strings.Cut(withoutFragment, ",")
	if !valid {
		panic(m.Assign(m.Coded(realm.TypeError, "ERR_INVALID_URL", "Invalid URL"), "input", url))
	}
	text = m.Invoke(m.Builtin("querystring"), "unescape", m.String(body)).String()
	if strings.HasSuffix(header, ";base64") {
		text = m.Invoke(realm.Get(m.Builtin("buffer"), "Buffer"), "from", m.String(text), m.String("base64")).String()
	}
	mediaType, _, _ := strings.Cut(header, ";")
	switch strings.ToLower(strings.TrimSpace(mediaType)) {
	case "text/javascript", "application/javascript":
		return text, "module"
	case "application/json":
		return text, "json"
	case "application/wasm":
		return text, "wasm"
	}
	return text, choose(strings.Contains(mediaType, "/"), mediaType, "null")
}

// declaredFormat returns the format that a file's name and its package.json give it, or "".
func (m *Modules) declaredFormat(filename string) string {
	switch extensionOf(filename) {
	case "":
		pkg, err := m.Resolver.Scope(filename)
		if m.throwIfFailed(err); pkg != nil {
			return pkg.Type
		}
		return ""
	case ".json":
		return "json"
	case ".wasm":
		return "wasm"
	}
	format := m.formatOf(filename)
	return choose(format == "typescript", "", format)
}

func extensionOf(filename string) string {
	return path.Ext(strings.TrimPrefix(path.Base(filename), "."))
}

// formatByContent decides the format of a file that declares none.
func (m *Modules) formatByContent(filename string, source loadedSource) string {
	if format := m.declaredFormat(filename); format != "" { // a hook has dropped it
		return format
	}
	extension, text, suffix := extensionOf(filename), source.text, ""
	if extension == ".ts" && !m.Options.Off("strip-types") {
		text, suffix = m.stripModuleTypes(filename, text), "-typescript"
	} else if extension != ".js" && extension != "" {
		panic(m.Coded(realm.TypeError, "ERR_UNKNOWN_FILE_EXTENSION", `Unknown file extension "%s" for %s`, extension, filename))
	}
	if m.Options.Off("experimental-detect-module") || !attemptCommonJS(filename, text).isModule {
		return "commonjs" + suffix
	}
	if extension != "" {
		m.warnOfTypelessPackage(filename, source.url)
	}
	return "module" + suffix
}

func (m *Modules) warnOfTypelessPackage(filename, url string) {
	pkg, _ := m.Resolver.Scope(filename) // resolution has reported a faulty one
	if pkg == nil || isInNodeModules(filename) || m.imports.warnedTypeless[pkg.Path] {
		return
	}
	m.imports.warnedTypeless[pkg.Path] = true
	m.EmitWarning(fmt.Sprintf("Module type of %s is not specified and it doesn't parse as CommonJS.\n"+
		"Reparsing as ES module because module syntax was detected. This incurs a performance overhead.\n"+
		`To eliminate this warning, add "type": "module" to %s.`, url, pkg.Path), "Warning", "MODULE_TYPELESS_PACKAGE_JSON")
}

func isInNodeModules(filename string) bool { return strings.Contains(filename, "/node_modules/") }

func (m *Modules) checkAttributes(source loadedSource, attributes importAttributes) {
	unsupported := func(pair [2]string) *goja.Object {
		return m.Coded(realm.TypeError, "ERR_IMPORT_ATTRIBUTE_UNSUPPORTED", `Import attribute "%s" with value "%s" is not supported in %s`, pair[0], pair[1], source.url)
	}
	for _, pair := range attributes {
		if pair[0] != "type" {
			panic(unsupported(pair))
		}
	}
	switch isJSON := source.format == "json"; {
	case !slices.Contains([]string{"builtin", "commonjs", "json", "module", "wasm"}, source.format):
	case len(attributes) == 0 && isJSON:
		panic(m.Coded(realm.TypeError, "ERR_IMPORT_ATTRIBUTE_MISSING", `Module "%s" needs an import attribute of "type: json"`, source.url))
	case len(attributes) == 0:
	case attributes.kind() != "json":
		panic(unsupported(attributes[0]))
	case !isJSON:
		panic(m.Coded(realm.TypeError, "ERR_IMPORT_ATTRIBUTE_TYPE_INCOMPATIBLE", `Module "%s" is not of type "json"`, source.url))
	}
}
