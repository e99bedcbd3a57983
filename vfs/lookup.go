package vfs

import "strings"

const (
	maxPath     = 4096
	maxName     = 255
	maxSymlinks = 40
)

// place is where a path leads: a name in a directory, which may or may not be taken.
type place struct {
	dir     *inode
	name    string // empty for the root; may be "." or ".."
	node    *inode // nil when the name is free
	wantDir bool   // the path ended in a slash
}

// isEntry says whether the name is one that could be removed.
func (p place) isEntry() bool { return p.name != "" && p.name != "." && p.name != ".." }

// locate resolves path. follow says whether a symbolic link at its end is followed.
func (v *View) locate(path string, follow bool) (place, error) {
	if path == "" {
		return place{}, ENOENT
	}
	if len(path) >= maxPath {
		return place{}, ENAMETOOLONG
	}
	dir := v.fs.root
	if path[0] != '/' {
		var err error
		if dir, err = v.workingDir(); err != nil {
			return place{}, err
		}
	}
	symlinks := 0
	return v.walk(dir, path, follow, &symlinks)
}

func (v *View) walk(dir *inode, path string, follow bool, symlinks *int) (place, error) {
	rest := trimSlashes(path)
	if len(rest) < len(path) {
		dir = v.fs.root
	}
	at := place{dir: dir, node: dir}
	for rest != "" {
		if at.node == nil {
			return at, ENOENT
		}
		at.dir, at.name, at.wantDir = at.node, rest, false
		if slash := strings.IndexByte(rest, '/'); slash >= 0 {
			at.name, at.wantDir = rest[:slash], true
		}
		rest = trimSlashes(rest[len(at.name):])

		var err error
		if at.node, err = v.child(at.dir, at.name); err != nil {
			return at, err
		}
		if at.node != nil && at.node.mode.IsSymlink() && (follow || rest != "") {
			if *symlinks++; *symlinks > maxSymlinks {
				return at, ELOOP
			}
			wantDir := at.wantDir
			if at, err = v.walk(at.dir, at.node.target, true, symlinks); err != nil {
				return at, err
			}
			at.wantDir = at.wantDir || wantDir
		}
	}
	return at, nil
}

func trimSlashes(path string) string {
	for path != "" && path[0] == '/' {
		path = path[1:]
	}
	return path
}

// child returns nil if dir has no such entry.
func (v *View) child(dir *inode, name string) (*inode, error) {
	switch {
	case !dir.mode.IsDir():
		return nil, ENOTDIR
	case !v.may(dir, X_OK):
		return nil, EACCES
	case name == ".":
		return dir, nil
	case name == "..":
		return dir.parent(), nil
	case len(name) > maxName:
		return nil, ENAMETOOLONG
	}
	if err := v.fs.list(dir); err != nil {
		return nil, err
	}
	return dir.entries[name], nil
}

// existing returns the file at the place.
func (p place) existing() (*inode, error) {
	if p.node == nil {
		return nil, ENOENT
	}
	if p.wantDir && !p.node.mode.IsDir() {
		return nil, ENOTDIR
	}
	return p.node, nil
}

// find returns the file at path. A final slash follows a symbolic link in any case.
func (v *View) find(path string, follow bool) (*inode, error) {
	at, err := v.locate(path, follow || strings.HasSuffix(path, "/"))
	if err != nil {
		return nil, err
	}
	return at.existing()
}

func (v *View) findDir(path string, access int) (*inode, error) {
	dir, err := v.find(path, true)
	switch {
	case err != nil:
		return nil, err
	case !dir.mode.IsDir():
		return nil, ENOTDIR
	case !v.may(dir, access):
		return nil, EACCES
	}
	return dir, nil
}

// Realpath returns the absolute path of an existing file, with no symbolic link in it.
func (v *View) Realpath(path string) (string, error) {
	v.fs.lock()
	defer v.fs.unlock()
	at, err := v.locate(path, true)
	if err != nil {
		return "", err
	}
	n, err := at.existing()
	switch {
	case err != nil:
		return "", err
	case n.removed():
		return "", ENOENT
	case n.mode.IsDir():
		return n.links[0].path(), nil
	}
	return link{dir: at.dir, name: at.name}.path(), nil
}
