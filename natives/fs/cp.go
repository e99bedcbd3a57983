package fs

import (
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

// copier is one call of cp.
type copier struct {
	*request
	dereference, errorOnExist, force, preserveTimestamps, recursive, verbatimSymlinks bool

	mode   int
	filter goja.Value
	// todo is a stack, so that the copy can stop for a filter's promise at any depth.
	todo []step
}

func cp(r *request) step {
	c, options := &copier{request: r, filter: realm.Get(r.arg(2), "filter")}, r.arg(2)
	c.dereference = r.WantBoolean(r.strictOption(options, "dereference", false))
	c.errorOnExist = r.WantBoolean(r.strictOption(options, "errorOnExist", false))
	c.force = r.WantBoolean(r.strictOption(options, "force", true))
	c.preserveTimestamps = r.WantBoolean(r.strictOption(options, "preserveTimestamps", false))
	c.recursive = r.WantBoolean(r.strictOption(options, "recursive", false))
	c.verbatimSymlinks = r.WantBoolean(r.strictOption(options, "verbatimSymlinks", false))
	if mode := realm.Get(options, "mode"); !realm.IsNullish(mode) {
		c.mode = int(r.WantInteger(mode, "mode", 0, 7))
	}
	if c.dereference && c.verbatimSymlinks {
		panic(r.Coded(realm.TypeError, "ERR_INCOMPATIBLE_OPTION_PAIR",
			`Option "dereference" cannot be used in combination with option "verbatimSymlinks"`))
	}
	if !goja.IsUndefined(c.filter) {
		r.WantFunction(c.filter, "options.filter")
	}
	c.offer(r.path(0, "src"), r.path(1, "dest"), c.copyTop)
	return c.run
}

func (c *copier) run() error {
	for len(c.todo) > 0 && c.next == nil {
		engine.Poll(c.Runtime)
		last := len(c.todo) - 1
		task := c.todo[last]
		c.todo = c.todo[:last]
		if err := task(); err != nil {
			return err
		}
	}
	return nil
}

// offer schedules a copy, if the filter wants it.
func (c *copier) offer(from, to string, copyEntry func(from, to string) error) {
	c.todo = append(c.todo, func() error {
		if goja.IsUndefined(c.filter) {
			return copyEntry(from, to)
		}
		wanted := c.Call(c.filter, realm.Undefined, c.String(from), c.String(to))
		decide := func(wanted goja.Value) error {
			if wanted.ToBoolean() {
				return copyEntry(from, to)
			}
			return nil
		}
		if engine.KindOf(wanted) != engine.KindPromise {
			return decide(wanted)
		}
		if c.form == syncForm {
			return thrown{c.Coded(realm.TypeError, "ERR_INVALID_RETURN_VALUE",
				`Expected boolean to be returned from the "filter" function but got %s.`, c.Describe(wanted))}
		}
		c.await(wanted, func(wanted goja.Value) error {
			c.todo = append(c.todo, func() error { return decide(wanted) })
			return c.run()
		})
		return nil
	})
}

func (c *copier) stat(path string) (vfs.Stat, error) {
	if c.dereference {
		stat, err := c.Files.Stat(path)
		return stat, failed(err, "stat", path)
	}
	stat, err := c.Files.Lstat(path)
	return stat, failed(err, "lstat", path)
}

// examine returns both ends of a copy, or the reason against it. A missing target has the zero Stat.
func (c *copier) examine(from, to string) (source, target vfs.Stat, err error) {
	if source, err = c.stat(from); err != nil {
		return source, target, err
	}
	if target, err = c.stat(to); err != nil && !isMissing(err) {
		return source, target, err
	}
	switch exists := target.Ino != 0; {
	case source.Ino == target.Ino:
		return source, target, c.sameFile(to)
	case exists && source.IsDir() != target.IsDir():
		return source, target, c.typesDiffer(from, to, source.IsDir())
	case source.IsDir() && c.liesIn(to, source):
		return source, target, c.intoItself(from, to)
	case source.IsDir() && !c.recursive:
		return source, target, c.notRecursive(from)
	}
	return source, target, nil
}

// liesIn says whether one of name's ancestors, links resolved, is dir.
func (c *copier) liesIn(name string, dir vfs.Stat) bool {
	for name = c.absolute(name); name != "/"; {
		name = path.Dir(name)
		if real, err := c.Files.Realpath(name); err == nil {
			name = real
		}
		if stat, _ := c.Files.Stat(name); stat.Ino == dir.Ino {
			return true
		}
	}
	return false
}

func (c *copier) copyTop(from, to string) error {
	if _, _, err := c.examine(from, to); err != nil {
		return err
	}
	parent := path.Dir(path.Clean(to))
	if err := c.Files.MkdirAll(parent); err != nil {
		return failed(err, "mkdir", parent)
	}
	return c.copyEntry(from, to)
}

func (c *copier) copyEntry(from, to string) error {
	source, target, err := c.examine(from, to)
	exists := target.Ino != 0
	switch {
	case err != nil:
		return err
	case source.IsSocket():
		return c.isSocket(to)
	case source.IsSymlink():
		return c.copySymlink(from, to, target)
	case exists && c.errorOnExist && !c.force && !(source.IsDir() && c.form == syncForm):
		return thrown{c.pathError("ERR_FS_CP_EEXIST", "Target already exists", vfs.EEXIST, to+" already exists", "cp", to)}
	case source.IsDir():
		return c.copyDirectory(from, to, source, exists)
	case exists && !c.force:
		return nil
	case exists:
		return c.replaceFile(from, to, source)
	}
	return c.createFile(from, to, source)
}

func (c *copier) replaceFile(from, to string, source vfs.Stat) error {
	// The old file is unlinked, as in Node, but only if the new one can take its place.
	usage := c.Files.FS().Usage()
	if old, _ := c.Files.Lstat(to); source.Size-old.Size > usage.Quota-usage.Bytes {
		return failed(vfs.ENOSPC, "copyfile", from, to)
	}
	if err := c.Files.Unlink(to); err != nil {
		return failed(err, "unlink", to)
	}
	return c.createFile(from, to, source)
}

func (c *copier) createFile(from, to string, source vfs.Stat) error {
	if err := c.copyContent(from, to, c.mode); err != nil || !c.preserveTimestamps {
		return failed(err, "copyfile", from, to)
	}
	read, _ := c.Files.Stat(from) // reading may have moved its access time
	return failed(c.Files.Set(to, vfs.Times(read.Atime, source.Mtime)), "utime", to)
}

func (c *copier) copyDirectory(from, to string, source vfs.Stat, exists bool) error {
	entries, err := c.Files.ReadDir(from)
	if err != nil {
		return failed(err, "opendir", from)
	}
	if !exists {
		if err := c.Files.Mkdir(to, 0o777); err != nil {
			return failed(err, "mkdir", to)
		}
		// The permissions come last, because they may forbid writing.
		c.todo = append(c.todo, func() error { return failed(c.Files.Set(to, vfs.Permissions(source.Perm())), "chmod", to) })
	}
	for _, entry := range slices.Backward(entries) {
		c.offer(path.Join(from, entry.Name), path.Join(to, entry.Name), c.copyEntry)
	}
	return nil
}

func (c *copier) copySymlink(from, to string, existing vfs.Stat) error {
	target, err := c.linkTarget(from, c.verbatimSymlinks)
	if err != nil {
		return err
	}
	if existing.IsSymlink() {
		oldTarget, err := c.linkTarget(to, false)
		switch {
		case err != nil:
			return err
		case c.isDirectory(from) && c.isWithin(oldTarget, target):
			return thrown{c.invalidCopy("cannot copy "+target+" to a subdirectory of self "+oldTarget, to)}
		case c.isDirectory(to) && c.isWithin(target, oldTarget):
			return thrown{c.pathError("ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY", "Cannot overwrite symlink in subdirectory of self",
				vfs.EINVAL, "cannot overwrite "+oldTarget+" with "+target, "cp", to)}
		}
		if err := c.Files.Unlink(to); err != nil {
			return failed(err, "unlink", to)
		}
	}
	return failed(c.Files.Symlink(target, to), "symlink", target, to)
}

func (c *copier) linkTarget(link string, verbatim bool) (string, error) {
	target, err := c.Files.Readlink(link)
	if !verbatim && !path.IsAbs(target) {
		target = c.absolute(path.Join(path.Dir(link), target))
	}
	return target, failed(err, "readlink", link)
}

func (c *copier) isWithin(name, dir string) bool {
	return strings.HasPrefix(c.absolute(name)+"/", withSlash(c.absolute(dir)))
}
