package fs

import (
	"fmt"
	"path"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	nodepath "nodeglass/natives/path"
	"nodeglass/natives/path/glob"
)

func expandGlob(r *request) step {
	options := options{object: r.WantObject(r.Or(r.arg(1), r.NewObject()), "options")}
	cwd := "."
	if given := options.get("cwd"); !realm.IsNullish(given) {
		cwd = r.WantString(r.fromURL(given), "options.cwd")
	}
	search := glob.Search{View: r.Files, Dir: r.absolute(cwd), FollowSymlinks: r.flag(options, "followSymlinks")}
	withTypes := options.get("withFileTypes").ToBoolean()
	describe := func(found string) goja.Value {
		if !withTypes {
			return r.String(found)
		}
		stat, _ := r.Files.Lstat(search.Abs(found))
		if !path.IsAbs(found) {
			found = path.Join(cwd, found)
		}
		return r.newDirent(r.String(path.Base(found)), stat.Mode, r.String(path.Dir(found)))
	}

	exclude := options.get("exclude")
	switch {
	case engine.IsArray(exclude):
		search.Ignore = r.patterns(exclude, "options.exclude", search.Abs)
	case !realm.IsNullish(exclude) && !engine.IsFunction(exclude):
		panic(r.InvalidArgType("options.exclude", exclude, "string[]", "function"))
	}
	search.Skip = func(found string, entering bool) bool {
		engine.Poll(r.Runtime)
		if !entering && !withTypes {
			found = path.Base(found) // a quirk of Node
		}
		return engine.IsFunction(exclude) && r.Call(exclude, realm.Undefined, describe(found)).ToBoolean()
	}

	patterns := r.arg(0)
	if !realm.IsObject(patterns) && !goja.IsNull(patterns) {
		patterns = r.Array(r.String(r.WantString(patterns, "patterns")))
	}
	pattern := r.patterns(patterns, "patterns", func(text string) string { return text })
	return func() error {
		var items []goja.Value
		for _, found := range search.Find(pattern) {
			items = append(items, describe(found))
		}
		r.result = r.Array(items...)
		return nil
	}
}

// patterns compiles an array of patterns into one that matches what any of them does.
func (m *module) patterns(list goja.Value, name string, prepare func(string) string) (all glob.Pattern) {
	for i, item := range m.WantArray(list, name) {
		text := m.WantString(item, fmt.Sprintf("%s[%d]", name, i))
		all = append(all, nodepath.CompileGlob(m.Process, prepare(text))...)
	}
	return all
}
