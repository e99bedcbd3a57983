package bridge

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"nodeglass/vfs"
)

// entry is a file in a message.
type entry struct {
	Path    string  `json:"path"`
	Type    string  `json:"type"`
	Size    int     `json:"size,omitempty"`
	Mode    *int    `json:"mode,omitempty"`
	Target  string  `json:"target,omitempty"`
	MtimeMs float64 `json:"mtimeMs,omitempty"`
	Link    uint64  `json:"link,omitempty"`
	Shared  bool    `json:"shared,omitempty"`
	data    []byte
}

// typeOf returns "" for a device, which is not the page's to know of.
func typeOf(mode vfs.Mode) string {
	switch {
	case mode.IsFile():
		return "file"
	case mode.IsDir():
		return "directory"
	case mode.IsSymlink():
		return "symlink"
	}
	return ""
}

func milliseconds(t time.Time) float64 { return float64(t.UnixMicro()) / 1000 }

// archive is files on their way to the page.
type archive struct {
	files   *vfs.View
	entries []entry
	data    []string
	// linkBase keeps this worker's inode numbers apart from those of the workers before it.
	linkBase uint64
	added    map[uint64]bool // the files with several names whose data is here
}

func newArchive(files *vfs.View, session int) *archive {
	return &archive{files: files, linkBase: uint64(session) << 32, added: map[uint64]bool{}}
}

// add reads the file at file, and enters it as name. It reports whether it could.
func (a *archive) add(file, name string, stat *vfs.Stat) bool {
	var data string
	var err error
	e := entry{Path: name, Type: typeOf(stat.Mode), Mode: new(stat.Perm()), MtimeMs: milliseconds(stat.Mtime)}
	switch e.Type {
	case "file":
		if e.Link, e.Shared = a.linkBase|stat.Ino, stat.Nlink > 1; !a.added[e.Link] {
			data, err = a.files.ReadText(file)
		}
		if e.Shared {
			a.added[e.Link] = true
		}
	case "symlink":
		e.Target, err = a.files.Readlink(file)
	}
	if err != nil || e.Type == "" {
		return false
	}
	e.Size = len(data)
	a.data, a.entries = append(a.data, data), append(a.entries, e)
	return true
}

// addBelow adds all that is below dir, with names that start with prefix.
func (a *archive) addBelow(dir, prefix string) error {
	children, err := a.files.ReadDir(dir)
	for _, child := range children {
		file, name := dir+"/"+child.Name, prefix+child.Name
		if stat, missing := a.files.Lstat(file); missing == nil && a.add(file, name, &stat) && stat.IsDir() {
			err = cmp.Or(err, a.addBelow(file, name+"/"))
		}
	}
	return err
}

// entriesOf gives each of a message's entries its data, and puts folders before what they hold.
func entriesOf(message *incoming) []entry {
	payload, dataOf := message.payload, map[uint64][]byte{}
	for i := range message.Entries {
		e := &message.Entries[i]
		e.data, payload = payload[:e.Size], payload[e.Size:]
		if data, repeated := dataOf[e.Link]; repeated && e.Link != 0 {
			e.data = data
		}
		dataOf[e.Link] = e.data
	}
	slices.SortStableFunc(message.Entries, func(a, b entry) int { return strings.Compare(a.Path, b.Path) })
	return message.Entries
}

// writeTree writes an embedder's files below dir.
func writeTree(files *vfs.View, dir string, entries []entry) error {
	for _, e := range entries {
		if !fs.ValidPath(path.Clean(e.Path)) && !strings.HasPrefix(e.Path, path.Join(files.Cwd(), dir)+"/") {
			return fmt.Errorf("%w: '%s' is not below the folder", vfs.EINVAL, e.Path)
		}
	}
	for _, e := range entries {
		file := e.Path
		if !path.IsAbs(file) {
			file = dir + "/" + file
		}
		if err := cmp.Or(files.MkdirAll(path.Dir(file)), writeEntry(files, file, e)); err != nil {
			return fmt.Errorf("%w at '%s'", err, e.Path)
		}
	}
	return nil
}

// restore brings back the files that a sandbox had in another worker, with their times and hard links.
func restore(files *vfs.View, entries []entry) (err error) {
	linked := map[uint64]string{}
	for _, e := range entries {
		if first, ok := linked[e.Link]; ok && e.Link != 0 {
			err = cmp.Or(err, files.Link(first, e.Path))
			continue
		}
		linked[e.Link] = e.Path
		err = cmp.Or(err, writeEntry(files, e.Path, e))
	}
	for _, e := range entries {
		modified := time.UnixMicro(int64(e.MtimeMs * 1000))
		err = cmp.Or(err, files.Lset(e.Path, vfs.Times(modified, modified)))
	}
	return err
}

func writeEntry(files *vfs.View, file string, e entry) (err error) {
	if old, err := files.Lstat(file); err == nil && (typeOf(old.Mode) != e.Type || old.IsSymlink()) {
		if err := files.RemoveAll(file); err != nil {
			return err
		}
	}
	switch e.Type {
	case "file":
		err = files.WriteFile(file, e.data)
	case "directory":
		err = files.MkdirAll(file)
	default:
		return files.Symlink(e.Target, file)
	}
	if err != nil || e.Mode == nil {
		return err
	}
	return files.Set(file, vfs.Permissions(*e.Mode&0o7777))
}

func remove(files *vfs.View, file string, recursive, force bool) error {
	switch _, err := files.Lstat(file); {
	case force && errors.Is(err, vfs.ENOENT):
		return nil
	case err == nil && recursive:
		return files.RemoveAll(file)
	}
	return files.Unlink(file)
}
