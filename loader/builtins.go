package loader

import (
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/dop251/goja"
)

// Package is a folder of built-in modules.
type Package struct {
	// Name makes the ids of the scripts: x.js is internal/<Name>/x, and ./x to its neighbours.
	Name string
	// Scripts holds .js files. Each is the body of a strict function of (exports, require, module, process).
	Scripts fs.FS
	// Modules names the public modules, and the internal ones that are written in Go.
	// A public id that starts with "node:" can be required only with that prefix.
	Modules map[string]Builtin
	// Globals lists, by module id, the exports that are globals too. Each is loaded on first use.
	Globals map[string][]string
	// Start, if set, runs in every process before any JavaScript. It has to be cheap.
	Start func(p *Process)
}

// Builtin says how to make one module's exports. Set one field.
type Builtin struct {
	Script string                        // a file of the package's Scripts
	Native func(p *Process) *goja.Object // Go
	// Alias is another module's id, or "id.property" for one of its exports.
	Alias string
}

// Table is a set of built-in modules. It is read-only, and shared by all processes.
type Table struct {
	modules map[string]*builtin
	globals map[string]string // the id of the module that exports each global
	public  []string          // module.builtinModules

	hiddenGlobals []string
	starts        []func(p *Process)
}

type builtin struct {
	Builtin
	id          string
	pkg         *Package
	needsPrefix bool
	program     atomic.Pointer[goja.Program]
}

// NewTable returns the table of the given packages and of the loader's own modules.
// Where two packages have the same id, the later one has it.
func NewTable(packages ...Package) *Table {
	t := &Table{modules: map[string]*builtin{}, globals: map[string]string{}}
	for _, pkg := range append(packages, ownModules()) {
		t.add(&pkg)
	}
	slices.SortFunc(t.public, func(a, b string) int { // prefixed ids come last
		return strings.Compare(strings.Replace(a, "node:", "~", 1), strings.Replace(b, "node:", "~", 1))
	})
	t.public = slices.Compact(t.public)
	t.sortGlobals()
	return t
}

func (t *Table) add(pkg *Package) {
	scriptID := func(file string) string { return "internal/" + pkg.Name + "/" + strings.TrimSuffix(file, ".js") }
	if pkg.Scripts != nil {
		_ = fs.WalkDir(pkg.Scripts, ".", func(file string, _ fs.DirEntry, _ error) error { // embedded, so it cannot fail
			if strings.HasSuffix(file, ".js") {
				t.modules[scriptID(file)] = &builtin{Builtin: Builtin{Script: file}, id: scriptID(file), pkg: pkg}
			}
			return nil
		})
	}
	for listed, definition := range pkg.Modules {
		id, needsPrefix := strings.CutPrefix(listed, "node:")
		t.modules[id] = &builtin{Builtin: definition, id: id, pkg: pkg, needsPrefix: needsPrefix}
		if definition.Script != "" {
			t.modules[scriptID(definition.Script)] = t.modules[id]
		}
		if !isInternal(id) {
			t.public = append(t.public, listed)
		}
	}
	if pkg.Start != nil {
		t.starts = append(t.starts, pkg.Start)
	}
	for id, names := range pkg.Globals {
		for _, name := range names {
			t.globals[name] = id
		}
	}
}

func isInternal(id string) bool { return strings.HasPrefix(id, "internal/") || id == "native_module" }

// PublicID returns the id of the built-in module that a program's request names, if it names one.
func (t *Table) PublicID(request string) (id string, ok bool) {
	id, prefixed := strings.CutPrefix(request, "node:")
	module, exists := t.modules[id]
	return id, exists && !isInternal(id) && (prefixed || !module.needsPrefix)
}

func (t *Table) ids() []string { return slices.Sorted(maps.Keys(t.modules)) }

func (b *builtin) source() string {
	if b.Script == "" {
		return "// Written in Go.\n"
	}
	text, err := fs.ReadFile(b.pkg.Scripts, b.Script)
	if err != nil {
		panic(err)
	}
	return string(text)
}
