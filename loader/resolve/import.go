package resolve

import (
	"fmt"
	"path"
	"strings"
)

// legacyExtensions complete the "main" of a package that has no "exports".
var legacyExtensions = []string{".js", ".json", ".node"}

// Import returns the URL that an import stands for: ESM_RESOLVE in Node's documentation.
// A file: URL names an existing file. URLs of other schemes are returned as they are.
// ERR_MODULE_NOT_FOUND and ERR_UNSUPPORTED_DIR_IMPORT carry the URL that was tried.
func (r *Resolver) Import(q Request) (string, error) {
	target, err := r.importURL(q)
	if err != nil || scheme(target) != "file" {
		return target, err
	}
	filename, suffix, err := q.targetPath(target)
	if err != nil {
		return "", err
	}
	switch kind := r.probe(filename, "the exact name, as import adds no extension"); {
	case kind == directory || strings.HasSuffix(filename, "/"):
		return "", failure("ERR_UNSUPPORTED_DIR_IMPORT", "Directory import '%s' is not supported resolving ES modules%s", filename, q.importedFrom()).with("url", target)
	case kind == missing:
		return "", failure("ERR_MODULE_NOT_FOUND", "Cannot find module '%s'%s", filename, q.importedFrom()).with("url", target)
	}
	return FileURL(r.identity(q, filename)) + suffix, nil
}

func (r *Resolver) importURL(q Request) (string, error) {
	switch {
	case IsRelative(q.Specifier) || path.IsAbs(q.Specifier):
		return joinURL(FileURL(q.Parent), q.Specifier), nil
	case strings.HasPrefix(q.Specifier, "#"):
		pkg, err := r.Scope(q.Parent)
		if err != nil {
			return "", err
		}
		return r.throughImports(q, pkg)
	case scheme(q.Specifier) != "":
		return q.Specifier, nil
	}
	return r.packageURL(q)
}

// packageURL is PACKAGE_RESOLVE.
func (r *Resolver) packageURL(q Request) (string, error) {
	if r.IsBuiltin(q.Specifier) {
		return "node:" + q.Specifier, nil
	}
	name, subpath := splitPackageName(q.Specifier)
	if name != "" && !isPackageName(name) {
		return "", q.invalidSpecifier(q.Specifier, "is not a valid package name")
	}
	own, err := r.Scope(q.Parent)
	if err != nil {
		return "", err
	}
	if own != nil && own.Name == name && own.exports != nil {
		r.decidedBy(own, "name", name)
		return r.throughExports(q, own, subpath)
	}
	for _, folder := range NodeModulePaths(path.Dir(q.Parent)) {
		if dir := path.Join(folder, name); name != "" && r.probe(dir, "the package's folder") == directory {
			return r.inPackage(q, dir, subpath)
		}
	}
	return "", failure("ERR_MODULE_NOT_FOUND", "Cannot find package '%s'%s", name, q.importedFrom())
}

func (r *Resolver) inPackage(q Request, dir, subpath string) (string, error) {
	pkg, err := r.packageIn(dir)
	switch {
	case err != nil:
		return "", err
	case pkg != nil && pkg.exports != nil:
		return r.throughExports(q, pkg, subpath)
	case subpath != ".":
		return joinURL(FileURL(dir+"/"), subpath), nil
	}
	main := "index.js"
	if pkg != nil && pkg.Main != "" {
		main = pkg.Main
	}
	filename, _ := r.mainFile(dir, pkg, legacyExtensions)
	if filename == "" {
		return "", failure("ERR_MODULE_NOT_FOUND", "Cannot find package '%s'%s", path.Join(dir, main), q.importedFrom())
	}
	if pkg != nil && pkg.Type == "module" && (pkg.Main == "" || filename != path.Join(dir, main)) {
		r.warnOfGuessedMain(q, pkg, strings.TrimPrefix(filename, dir+"/"))
	}
	return FileURL(filename), nil
}

func (r *Resolver) warnOfGuessedMain(q Request, pkg *Package, guessed string) {
	message := fmt.Sprintf(`No "main" or "exports" field defined in the package.json for %s/ resolving the main entry point %q,%s.`+"\n"+
		`Default "index" lookups for the main are deprecated for ES modules.`, pkg.dir(), guessed, q.importedFrom())
	if pkg.Main != "" {
		message = fmt.Sprintf(`Package %s/ has a "main" field set to %q, excluding the full filename and extension to the resolved file at %q,%s.`+"\n"+
			` Automatic extension resolution of the "main" field is deprecated for ES modules.`, pkg.dir(), pkg.Main, guessed, q.importedFrom())
	}
	r.Warn("DEP0151", message)
}

// targetPath splits a file: URL into its path and its query and fragment.
func (q Request) targetPath(url string) (filename, suffix string, err error) {
	base, suffix := cutSuffix(url)
	if lower := strings.ToLower(base); strings.Contains(lower, "%2f") || strings.Contains(lower, "%5c") {
		return "", "", q.invalidSpecifier(strings.TrimPrefix(base, "file://"), `must not include encoded "/" or "\" characters`)
	}
	filename, ok := FilePath(base)
	if !ok {
		return "", "", failure("ERR_INVALID_FILE_URL_HOST", `File URL host must be "localhost" or empty on linux`).asTypeError()
	}
	return filename, suffix, nil
}
