package hackpad

import (
	"testing"
	stdfstest "testing/fstest"

	"github.com/hack-pad/hackpadfs/fstest"

	"nodeglass/vfs"
)

func TestHackpadfsSuite(t *testing.T) {
	options := fstest.FSOptions{
		Name: "vfs",
		TestFS: func(testing.TB) fstest.SetupFS {
			// The suite makes folders that their owner may not enter, and expects exact modes.
			view := vfs.New(vfs.Options{}).NewPrivilegedView("/")
			view.SetUmask(0)
			return New(view, "/tmp")
		},
	}
	fstest.FS(t, options)
	fstest.File(t, options)
}

func TestStandardSuite(t *testing.T) {
	view := vfs.New(vfs.Options{}).NewView("/tmp")
	for _, err := range []error{
		view.MkdirAll("a/b"),
		view.WriteFile("a/b/c.txt", []byte("text")),
		view.WriteFile("a/empty", nil),
		view.Symlink("b/c.txt", "a/link"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := stdfstest.TestFS(New(view, "/tmp"), "a/b/c.txt", "a/empty", "a/link"); err != nil {
		t.Fatal(err)
	}
}
