package resolve

import (
	"bytes"
	"encoding/json"
	"path"
	"strings"

	"nodeglass/loader/cache"
)

// Package is what resolution reads from a package.json. A field of the wrong type counts as absent.
// Processes share it, so it never changes.
type Package struct {
	Path       string // of the package.json
	Name, Main string
	Type       string // "module", "commonjs" or ""

	exports, imports json.RawMessage
}

func (p *Package) dir() string { return Dir(p.Path) }

// packageIn returns the package.json of a folder, or nil if it has none.
func (r *Resolver) packageIn(dir string) (*Package, error) {
	if pkg, known := r.packages[dir]; known {
		return pkg, nil
	}
	name := strings.TrimSuffix(dir, "/") + "/package.json"
	text, err := r.Files.ReadText(name)
	if err != nil {
		return nil, nil //nolint:nilerr // an unreadable package.json is an absent one
	}
	pkg, err := cache.Compiled(name, text, func() (*Package, error) { return parsePackage(name, text) })
	if err != nil {
		return nil, err
	}
	if r.packages == nil {
		r.packages, r.scopes = map[string]*Package{}, map[string]*Package{}
	}
	r.packages[dir] = pkg
	return pkg, nil
}

func parsePackage(name, text string) (*Package, error) {
	var fields map[string]json.RawMessage
	if json.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &fields) != nil || fields == nil {
		return nil, failure("ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s.", name).asPlain()
	}
	pkg := &Package{Path: name, Name: stringOf(fields["name"]), Main: stringOf(fields["main"])}
	if kind := stringOf(fields["type"]); kind == "module" || kind == "commonjs" {
		pkg.Type = kind
	}
	if exports := fields["exports"]; len(exports) > 0 && strings.ContainsRune(`"[{`, rune(exports[0])) {
		pkg.exports = exports
	}
	if imports := fields["imports"]; isObject(imports) {
		pkg.imports = imports
	}
	return pkg, nil
}

// Scope returns the package.json that governs a file, or nil if there is none.
func (r *Resolver) Scope(filename string) (*Package, error) {
	start := Dir(filename + "-") // a name that ends with a slash stands for any file in that folder
	if pkg, known := r.scopes[start]; known {
		return pkg, nil
	}
	for dir := start; path.Base(dir) != "node_modules"; dir = Dir(dir) {
		pkg, err := r.packageIn(dir)
		if pkg != nil {
			r.scopes[start] = pkg
		}
		if pkg != nil || err != nil || dir == Dir(dir) {
			return pkg, err
		}
	}
	return nil, nil
}

// Format says how a file is to be run: "commonjs", "module" or "json", with "-typescript" added for
// TypeScript. Where only the file's syntax can tell, it is "" or "typescript".
func (r *Resolver) Format(filename string) (string, error) {
	extension := path.Ext(filename)
	if extension != ".js" && extension != ".ts" {
		return formats[extension], nil
	}
	pkg, err := r.Scope(filename)
	if pkg == nil || pkg.Type == "" {
		return formats[extension], err
	}
	r.decidedBy(pkg, "type", pkg.Type)
	if extension == ".ts" {
		return pkg.Type + "-typescript", nil
	}
	return pkg.Type, nil
}

var formats = map[string]string{
	".cjs": "commonjs", ".mjs": "module", ".json": "json",
	".cts": "commonjs-typescript", ".mts": "module-typescript", ".ts": "typescript",
}

func isObject(value json.RawMessage) bool { return len(value) > 0 && value[0] == '{' }

func stringOf(value json.RawMessage) (s string) {
	_ = json.Unmarshal(value, &s) // anything else leaves s empty
	return s
}

type member struct {
	key   string
	value json.RawMessage
}

// membersOf lists the members of a valid JSON object in their order, which decides among conditions.
func membersOf(object json.RawMessage) []member {
	var members []member
	decoder := json.NewDecoder(bytes.NewReader(object))
	for _, err := decoder.Token(); err == nil && decoder.More(); {
		key, _ := decoder.Token()
		m := member{key: key.(string)}
		err = decoder.Decode(&m.value)
		members = append(members, m)
	}
	return members
}
