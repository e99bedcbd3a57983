package resolve

import (
	"errors"
	"fmt"
	"path"
	"strings"
)

// notFound is require's own failure, which is older than coded errors.
func notFound(format string, args ...any) *Error {
	return failure("MODULE_NOT_FOUND", format, args...).asPlain()
}

// InScope resolves what require looks for before any folder: "#name" through the "imports" of the
// asking package, and that package's own name through its "exports". It returns "" for the rest.
func (r *Resolver) InScope(q Request) (string, error) {
	if q.Parent == "" || IsRelative(q.Specifier) || path.IsAbs(q.Specifier) {
		return "", nil
	}
	pkg, err := r.Scope(q.Parent)
	if pkg == nil {
		return "", err
	}
	if strings.HasPrefix(q.Specifier, "#") && pkg.imports != nil {
		target, err := r.throughImports(q, pkg)
		return r.requireTarget(q, pkg.Path, target, err)
	}
	if name, subpath := splitPackageName(q.Specifier); name == pkg.Name && pkg.exports != nil {
		r.decidedBy(pkg, "name", name)
		target, err := r.throughExports(q, pkg, subpath)
		return r.requireTarget(q, pkg.Path, target, err)
	}
	return "", nil
}

// InFolders looks for a required file in each folder in turn. It returns "" if there is none.
func (r *Resolver) InFolders(q Request, folders, extensions []string) (string, error) {
	if path.IsAbs(q.Specifier) {
		return r.fileOrFolder(q, path.Clean(q.Specifier), extensions)
	}
	for _, folder := range folders {
		folder = r.Absolute(folder)
		if !IsRelative(q.Specifier) {
			if r.probe(folder, "a folder of packages") != directory {
				continue
			}
			if filename, err := r.exportedBy(q, folder); filename != "" || err != nil {
				return filename, err
			}
		}
		if filename, err := r.fileOrFolder(q, path.Join(folder, q.Specifier), extensions); filename != "" || err != nil {
			return filename, err
		}
	}
	return "", nil
}

// exportedBy resolves through the "exports" of the requested package in folder, if it has them.
func (r *Resolver) exportedBy(q Request, folder string) (string, error) {
	name, subpath := splitPackageName(q.Specifier)
	if !isPackageName(name) {
		return "", nil
	}
	pkg, err := r.packageIn(path.Join(folder, name))
	if pkg == nil || pkg.exports == nil {
		return "", err
	}
	target, err := r.throughExports(q, pkg, subpath)
	return r.requireTarget(q, pkg.dir(), target, err)
}

// requireTarget turns the outcome of an "exports" or "imports" lookup into require's own.
func (r *Resolver) requireTarget(q Request, packagePath, target string, err error) (string, error) {
	if failed, ok := errors.AsType[*Error](err); ok && failed.Code == "ERR_MODULE_NOT_FOUND" {
		return "", notFound("Cannot find module '%s'", q.Specifier)
	}
	if err != nil || strings.HasPrefix(target, "node:") {
		return target, err
	}
	filename, _, err := q.targetPath(target)
	if err != nil {
		return "", err
	}
	if r.probe(filename, "the target in package.json") != file {
		return "", notFound("Cannot find module '%s'", filename).with("path", packagePath)
	}
	return r.identity(q, filename), nil
}

func (r *Resolver) fileOrFolder(q Request, name string, extensions []string) (string, error) {
	last := q.Specifier[strings.LastIndexByte(q.Specifier, '/')+1:]
	wantsFolder := last == "" || last == "." || last == ".."
	kind := r.probe(name, "the name as written")
	if !wantsFolder {
		if kind == file {
			return r.identity(q, name), nil
		}
		if filename := r.withExtension(name, extensions, "the name with an extension"); filename != "" {
			return r.identity(q, filename), nil
		}
	}
	if kind != directory {
		return "", nil
	}
	pkg, err := r.packageIn(name)
	if err != nil {
		return "", err
	}
	filename, isFallback := r.mainFile(name, pkg, extensions)
	switch {
	case filename == "" && isFallback:
		return "", notFound(`Cannot find module '%s'. Please verify that the package.json has a valid "main" entry`,
			r.Absolute(name, pkg.Main)).with("path", pkg.Path, "requestPath", q.Specifier)
	case filename == "":
		return "", nil
	case isFallback:
		r.Warn("DEP0128", fmt.Sprintf("Invalid 'main' field in '%s' of '%s'. Please either fix that or report it to the module author", pkg.Path, pkg.Main))
	}
	return r.identity(q, filename), nil
}

// mainFile finds the entry of a folder. isFallback says that its "main" field led nowhere.
func (r *Resolver) mainFile(dir string, pkg *Package, extensions []string) (filename string, isFallback bool) {
	if pkg != nil && pkg.Main != "" {
		r.decidedBy(pkg, "main", pkg.Main)
		main := r.Absolute(dir, pkg.Main)
		if r.probe(main, `the "main" field`) == file {
			return main, false
		}
		for _, base := range []string{main, main + "/index"} {
			if filename := r.withExtension(base, extensions, `the "main" field, completed`); filename != "" {
				return filename, false
			}
		}
		isFallback = true
	}
	return r.withExtension(path.Join(dir, "index"), extensions, "the folder's index file"), isFallback
}

func (r *Resolver) withExtension(base string, extensions []string, purpose string) string {
	for _, extension := range extensions {
		if r.probe(base+extension, purpose) == file {
			return base + extension
		}
	}
	return ""
}

// splitPackageName splits "@scope/name/sub" into "@scope/name" and "./sub".
func splitPackageName(specifier string) (name, subpath string) {
	segments := 1
	if strings.HasPrefix(specifier, "@") {
		segments = 2
	}
	parts := strings.SplitN(specifier, "/", segments+1)
	name = strings.Join(parts[:min(segments, len(parts))], "/")
	return name, "." + specifier[len(name):]
}

func isPackageName(name string) bool {
	return name != "" && name[0] != '.' && !strings.ContainsAny(name, `%\`) && (name[0] != '@' || strings.Contains(name, "/"))
}
