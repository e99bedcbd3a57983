//go:build !js

package vfs

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// newHost makes a host folder, beside which stands a secret, and shows the folder at its own path.
func newHost(t *testing.T) (f fixture, folder string) {
	parent := t.TempDir()
	folder = filepath.Join(parent, "project")
	err := errors.Join(
		os.MkdirAll(folder+"/lib", 0o755),
		os.WriteFile(parent+"/secret", []byte("secret"), 0o644),
		os.WriteFile(folder+"/lib/file", []byte("host"), 0o644),
		os.Symlink("lib/file", folder+"/inside"),
		os.Symlink("../secret", folder+"/relative"),
		os.Symlink(parent+"/secret", folder+"/absolute"),
	)
	if err != nil {
		t.Fatal(err)
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { root.Close() })
	f = newFixture(t, Options{Lower: root.FS(), LowerPath: folder})
	f.ok(f.Chdir(folder))
	return f, folder
}

func TestLowerLayerIsNeverWritten(t *testing.T) {
	f, folder := newHost(t)
	f.holds("inside", "host")
	f.fails(f.Rmdir("lib"), ENOTEMPTY)
	f.ok(f.Rename("lib", "moved"))
	f.ok(f.opened("moved/file", O_WRONLY|O_APPEND).Pwrite([]byte("+memory"), Current))
	f.holds("moved/file", "host+memory")
	f.ok(f.RemoveAll("moved"))
	f.lists(".", "absolute", "inside", "relative")

	data, err := os.ReadFile(folder + "/lib/file")
	f.ok(err)
	equal(t, string(data), "host")
}

func TestLowerLayerLeadsNowhereElse(t *testing.T) {
	f, folder := newHost(t)
	for _, path := range []string{"../secret", "relative", "absolute"} {
		f.fails(errorOf(f.ReadFile(path)), ENOENT)
	}
	f.lists("..", "project")

	// The host swaps a file that has been listed but not yet read.
	f.lists("lib", "file")
	f.ok(os.Remove(folder + "/lib/file"))
	f.ok(os.Symlink("../../secret", folder+"/lib/file"))
	f.fails(errorOf(f.ReadFile("lib/file")), EIO)
}
