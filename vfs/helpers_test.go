package vfs

import (
	"errors"
	"slices"
	"strings"
	"testing"
)

// fixture is a view whose working directory is /app.
type fixture struct {
	*View
	t *testing.T
}

// newFixture creates each path: a folder if it ends in a slash, or else a file that holds its own path.
func newFixture(t *testing.T, options Options, paths ...string) fixture {
	t.Helper()
	f := fixture{New(options).NewView("/app"), t}
	f.ok(f.MkdirAll("/app"))
	for _, path := range paths {
		f.ok(f.MkdirAll("./" + path[:strings.LastIndexByte(path, '/')+1]))
		if !strings.HasSuffix(path, "/") {
			f.ok(f.WriteFile(path, []byte(path)))
		}
	}
	return f
}

func (f fixture) ok(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f fixture) fails(err error, want Errno) {
	f.t.Helper()
	if !errors.Is(err, want) {
		f.t.Errorf("got error %v, want %s", err, want.Code())
	}
}

func (f fixture) holds(path, want string) {
	f.t.Helper()
	if data, err := f.ReadFile(path); err != nil || string(data) != want {
		f.t.Errorf("%s holds %q (error %v), want %q", path, data, err, want)
	}
}

func (f fixture) lists(path string, want ...string) {
	f.t.Helper()
	entries, err := f.ReadDir(path)
	f.ok(err)
	if !slices.EqualFunc(entries, want, func(entry DirEntry, name string) bool { return entry.Name == name }) {
		f.t.Errorf("%s lists %v, want %v", path, entries, want)
	}
}

func (f fixture) opened(path string, flags int) *File {
	f.t.Helper()
	file, err := f.OpenFile(path, flags, 0o666)
	f.ok(err)
	return file
}

func (f fixture) statOf(path string) Stat {
	f.t.Helper()
	stat, err := f.Lstat(path)
	f.ok(err)
	return stat
}

func errorOf[T any](_ T, err error) error { return err }

func equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
