package fs

import (
	"math"
	"path"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

// listing says what to list of a directory, and how.
type listing struct {
	root           string
	given          goja.Value // the root as the program gave it
	encoding       encoding
	recursive      bool
	withTypes      bool
	followSymlinks bool
	lastFirst      bool // the order in which subdirectories are taken
}

func (r *request) listing() (listing, options) {
	options := r.toOptions(r.arg(1))
	given := r.fromURL(r.arg(0))
	return listing{root: r.toPath(given, "path"), given: given, encoding: options.encoding}, options
}

func readdir(r *request) step {
	l, options := r.listing()
	l.recursive, l.withTypes = r.flag(options, "recursive"), options.get("withFileTypes").ToBoolean()
	l.lastFirst = r.form == promiseForm
	l.followSymlinks = !l.withTypes || r.form != promiseForm
	return func() (err error) {
		r.result, err = r.list(l, "scandir")
		return err
	}
}

// opendir lists the directory at once. Dir hands the entries out.
func opendir(r *request) step {
	l, options := r.listing()
	l.recursive, l.withTypes = options.get("recursive").ToBoolean(), true
	batch := r.WantInteger(r.Or(options.get("bufferSize"), 32), "options.bufferSize", 1, math.MaxUint32)
	return func() error {
		entries, err := r.list(l, "opendir")
		if err == nil {
			r.result = r.Construct(r.script("dir", "Dir"), entries, l.given, r.ToValue(batch))
		}
		return err
	}
}

func (m *module) list(l listing, syscall string) (goja.Value, error) {
	var items []goja.Value
	for pending := []string{""}; len(pending) > 0; {
		var relative string
		if last := len(pending) - 1; l.lastFirst {
			relative, pending = pending[last], pending[:last]
		} else {
			relative, pending = pending[0], pending[1:]
		}
		dir, parent := l.root, l.given
		if relative != "" {
			dir = path.Join(l.root, relative)
			parent = m.String(dir)
		}
		entries, err := m.Files.ReadDir(dir)
		if err != nil {
			return nil, failed(err, syscall, dir)
		}
		for _, entry := range entries {
			engine.Poll(m.Runtime)
			child := path.Join(relative, entry.Name)
			if l.withTypes {
				items = append(items, m.newDirent(m.name(entry.Name, l.encoding), entry.Mode, parent))
			} else {
				items = append(items, m.name(child, l.encoding))
			}
			if l.recursive && (entry.IsDir() || l.followSymlinks && m.isDirectory(dir+"/"+entry.Name)) {
				pending = append(pending, child)
			}
		}
	}
	return m.Array(items...), nil
}

func (m *module) isDirectory(path string) bool {
	stat, _ := m.Files.Stat(path)
	return stat.IsDir()
}

// fileType pairs a type with the method of Stats and Dirent that tests for it.
type fileType struct {
	mode   vfs.Mode
	method string
}

// fileTypes is in the order of UV_DIRENT_*, which start at 1.
var fileTypes = [...]fileType{
	{vfs.S_IFREG, "isFile"},
	{vfs.S_IFDIR, "isDirectory"},
	{vfs.S_IFLNK, "isSymbolicLink"},
	{vfs.S_IFIFO, "isFIFO"},
	{vfs.S_IFSOCK, "isSocket"},
	{vfs.S_IFCHR, "isCharacterDevice"},
	{vfs.S_IFBLK, "isBlockDevice"},
}

func (m *module) dirents() *class {
	if m.direntClass != nil {
		return m.direntClass
	}
	m.direntType = goja.NewSymbol("type")
	m.direntClass = m.newClass("Dirent", 3, func(call goja.ConstructorCall) {
		m.fillDirent(call.This, call.Argument(0), call.Argument(1), call.Argument(2))
	})
	for i, t := range fileTypes {
		test := m.Function(t.method, 0, func(call goja.FunctionCall) goja.Value {
			return m.ToValue(realm.GetSymbol(call.This, m.direntType).StrictEquals(m.ToValue(i + 1)))
		})
		m.Define(m.direntClass.prototype, t.method, test, realm.Hidden)
	}
	return m.direntClass
}

func (m *module) newDirent(name goja.Value, mode vfs.Mode, parent goja.Value) goja.Value {
	dirent := m.CreateObject(m.dirents().prototype)
	number := 1 + slices.IndexFunc(fileTypes[:], func(t fileType) bool { return t.mode == mode&vfs.S_IFMT })
	m.fillDirent(dirent, name, m.ToValue(number), parent)
	return dirent
}

func (m *module) fillDirent(dirent *goja.Object, name, number, parent goja.Value) {
	m.Assign(dirent, "name", name, "parentPath", parent)
	m.DefineSymbol(dirent, m.direntType, number, realm.Plain)
}
