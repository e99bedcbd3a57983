package npm

import (
	"crypto/rand"
	"errors"
	"path"
	"slices"
	"strconv"

	"nodeglass/vfs"
)

// transaction changes files in a way that can be undone. After its first error it does nothing more.
type transaction struct {
	view    *vfs.View
	scratch string // holds what is about to move in, and what has been moved out
	undo    []func() error
	emptied []string // folders that something was taken from
	err     error
}

func (s *session) begin() (*transaction, error) {
	t := &transaction{view: s.View, scratch: "/tmp/npm-" + rand.Text()}
	return t, fileError(s.View.MkdirAll(t.scratch), "create", t.scratch)
}

// staged returns the place for the ith thing that is to move in.
func (t *transaction) staged(i int) string { return path.Join(t.scratch, "new-"+strconv.Itoa(i)) }

func (t *transaction) do(action, name string, step, undo func() error) {
	if t.err != nil {
		return
	}
	if t.err = fileError(step(), action, name); t.err == nil {
		t.undo = append(t.undo, undo)
	}
}

func (t *transaction) move(action, name, from, to string) {
	t.do(action, name, func() error { return t.view.Rename(from, to) }, func() error { return t.view.Rename(to, from) })
}

func (t *transaction) discard(name string) {
	if _, err := t.view.Lstat(name); err == nil {
		t.move("remove", name, name, path.Join(t.scratch, "old-"+strconv.Itoa(len(t.undo))))
		t.emptied = append(t.emptied, path.Dir(name))
	}
}

func (t *transaction) makeRoom(name string) {
	t.discard(name)
	for _, dir := range slices.Backward(ancestors(path.Dir(name))) {
		if _, err := t.view.Lstat(dir); err != nil {
			t.do("create", dir, func() error { return t.view.Mkdir(dir, 0o777) }, func() error { return t.view.Rmdir(dir) })
		}
	}
}

func (t *transaction) moveIn(staged, name string) {
	t.makeRoom(name)
	t.move("install", name, staged, name)
}

func (t *transaction) symlink(target, name string) {
	t.makeRoom(name)
	t.do("link", name, func() error { return t.view.Symlink(target, name) }, func() error { return t.view.Unlink(name) })
}

func (t *transaction) write(name string, content []byte) {
	old, err := t.view.ReadFile(name)
	t.do("write", name, func() error { return t.view.WriteFile(name, content) }, func() error {
		if errors.Is(err, vfs.ENOENT) {
			return t.view.Unlink(name)
		}
		return t.view.WriteFile(name, old)
	})
}

func (t *transaction) rollBack() {
	for _, undo := range slices.Backward(t.undo) {
		// Each step gives back what its twin took, so only another process can make it fail.
		_ = undo()
	}
}

// end deletes the scratch folder and, after success, the scope, .bin and node_modules folders that are left empty.
func (t *transaction) end() {
	_ = t.view.RemoveAll(t.scratch) // a leftover in /tmp does no harm
	for _, dir := range t.emptied {
		for t.err == nil && isContainer(path.Base(dir)) && t.view.Rmdir(dir) == nil {
			dir = path.Dir(dir)
		}
	}
}

func isContainer(name string) bool { return name == modulesDir || name == ".bin" || name[0] == '@' }
