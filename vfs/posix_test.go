package vfs

import (
	"errors"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/hack-pad/hackpadfs/mem"
)

// Each of these goes wrong, most of them silently, on hackpadfs's own in-memory file system.
var hackpadfsFaults = map[string]func(f fixture){
	"rename a folder into itself": func(f fixture) {
		f.fails(f.Rename("dir", "dir/inner"), EINVAL)
		f.holds("dir/child", "dir/child")
	},
	"rename into a missing parent": func(f fixture) {
		f.fails(f.Rename("dir", "missing/dir"), ENOENT)
		f.holds("dir/child", "dir/child")
	},
	"rename a file over a folder": func(f fixture) {
		f.fails(f.Rename("file", "dir"), EISDIR)
		f.lists("dir", "child")
	},
	"O_EXCL on an existing file": func(f fixture) {
		f.fails(errorOf(f.Open("file", O_WRONLY|O_CREAT|O_EXCL, 0o666)), EEXIST)
	},
	"create under a file": func(f fixture) {
		f.fails(f.WriteFile("file/child", nil), ENOTDIR)
		f.fails(f.Mkdir("file/child", 0o777), ENOTDIR)
	},
	"read a folder": func(f fixture) {
		f.fails(errorOf(f.ReadFile("dir")), EISDIR)
		f.fails(errorOf(f.opened("dir", O_RDONLY).Read(make([]byte, 1))), EISDIR)
	},
	"write after unlink": func(f fixture) {
		file := f.opened("file", O_RDWR)
		f.ok(f.Unlink("file"))
		f.ok(file.Pwrite([]byte("!"), 4))
		f.lists(".", "dir")
		data, err := io.ReadAll(file)
		f.ok(err)
		equal(f.t, string(data), "file!")
	},
	"write after rename": func(f fixture) {
		file := f.opened("file", O_WRONLY)
		f.ok(f.Rename("file", "moved"))
		f.ok(file.Pwrite([]byte("m"), Current))
		f.lists(".", "dir", "moved")
		f.holds("moved", "mile")
	},
	"read after close": func(f fixture) {
		file := f.opened("file", O_RDONLY)
		f.ok(file.Close())
		f.fails(errorOf(file.Read(make([]byte, 1))), EBADF)
		f.fails(file.Close(), EBADF)
	},
	"append after another writer": func(f fixture) {
		first, second := f.opened("file", O_WRONLY|O_APPEND), f.opened("file", O_WRONLY|O_APPEND)
		f.ok(first.Pwrite([]byte("1"), Current))
		f.ok(second.Pwrite([]byte("2"), Current))
		f.holds("file", "file12")
		f.ok(f.WriteFile("file", []byte("new")))
		f.ok(first.Pwrite([]byte("3"), Current))
		f.holds("file", "new3")
	},
	"truncate through a read-only handle": func(f fixture) {
		f.fails(f.opened("file", O_RDONLY).Truncate(0), EINVAL)
		f.holds("file", "file")
	},
	"modes are enforced": func(f fixture) {
		f.ok(f.Set("file", Permissions(0o400)))
		f.fails(f.WriteFile("file", nil), EACCES)
		f.ok(f.Set("dir", Permissions(0o500)))
		f.fails(f.Unlink("dir/child"), EACCES)
		f.ok(f.Set("dir", Permissions(0o600)))
		f.fails(errorOf(f.Stat("dir/child")), EACCES)
		f.ok(errorOf(f.fs.NewPrivilegedView("/app").ReadFile("dir/child")))
	},
	"times are updated": func(f fixture) {
		past := time.Unix(1000, 0)
		f.ok(f.Set("file", Times(past, past)))
		f.ok(f.Set("dir", Times(past, past)))
		equal(f.t, f.statOf("file").Mtime, past)
		f.ok(f.opened("file", O_WRONLY).Pwrite([]byte("x"), 0))
		f.holds("file", "xile")
		f.ok(f.Unlink("dir/child"))
		equal(f.t, f.statOf("file").Mtime.After(past), true)
		equal(f.t, f.statOf("file").Atime.After(past), true)
		equal(f.t, f.statOf("dir").Mtime.After(past), true)
	},
	"a full folder does not count as existing": func(f fixture) {
		f.fails(f.Rmdir("dir"), ENOTEMPTY)
		equal(f.t, errors.Is(f.Rmdir("dir"), fs.ErrExist), false)
	},
	"data never comes with EOF": func(f fixture) {
		file := f.opened("file", O_RDONLY)
		f.ok(errorOf(file.Read(make([]byte, 4))))
		equal(f.t, errorOf(file.Read(make([]byte, 4))), io.EOF)
	},
	"read from the middle": func(f fixture) {
		middle := make([]byte, 2)
		f.ok(errorOf(f.opened("file", O_RDONLY).Pread(middle, 1)))
		equal(f.t, string(middle), "il")
	},
}

func TestHackpadfsFaults(t *testing.T) {
	for name, check := range hackpadfsFaults {
		t.Run(name, func(t *testing.T) { check(newFixture(t, Options{}, "file", "dir/child")) })
		t.Run(name+" over mem.FS", func(t *testing.T) {
			storage, err := mem.NewFS()
			if err != nil {
				t.Fatal(err)
			}
			check(newFixture(t, Options{Storage: storage}, "file", "dir/child"))
		})
	}
}

func TestLinks(t *testing.T) {
	f := newFixture(t, Options{}, "a/b/file")
	f.ok(f.Link("a/b/file", "hard"))
	f.ok(f.Symlink("a/b", "soft"))
	f.ok(f.WriteFile("hard", []byte("shared")))
	f.holds("soft/../b/file", "shared")
	equal(t, f.statOf("hard").Nlink, 2)
	equal(t, f.statOf("hard").Ino, f.statOf("soft/file").Ino)
	real, err := f.Realpath("soft/./file")
	f.ok(err)
	equal(t, real, "/app/a/b/file")

	f.ok(f.Symlink("loop", "loop"))
	f.fails(errorOf(f.Stat("loop")), ELOOP)
	f.ok(f.RemoveAll("soft"))
	f.lists("a/b", "file")
}

func TestWorkingDirectoryFollowsItsFolder(t *testing.T) {
	f := newFixture(t, Options{}, "a/file")
	f.ok(f.Chdir("a"))
	f.ok(f.Rename("/app/a", "/app/b"))
	equal(t, f.Cwd(), "/app/b")
	f.holds("file", "a/file")
	f.ok(f.RemoveAll("/app/b"))
	f.fails(f.WriteFile("lost", nil), ENOENT)
}

func TestDescriptorsAreReusedLowestFirst(t *testing.T) {
	f := newFixture(t, Options{}, "file")
	open := func() int {
		fd, err := f.Open("file", O_RDONLY, 0)
		f.ok(err)
		return fd
	}
	equal(t, [3]int{open(), open(), open()}, [3]int{3, 4, 5})
	f.ok(f.Close(4))
	equal(t, [2]int{open(), open()}, [2]int{4, 6})
	f.Release()
	f.fails(f.Close(3), EBADF)
}

func TestDevices(t *testing.T) {
	f := newFixture(t, Options{})
	f.ok(f.WriteFile("/dev/null", []byte("gone")))
	f.holds("/dev/null", "")
	f.fails(errorOf(f.ReadFile("/dev/zero")), ENXIO)
	f.fails(f.Unlink("/dev/null"), EACCES)
	fd, isStdio := f.opened("/dev/stderr", O_WRONLY).Stdio()
	equal(t, isStdio && fd == 2, true)
}

func TestLongNames(t *testing.T) {
	f := newFixture(t, Options{})
	f.ok(f.WriteFile(strings.Repeat("n", 255), nil))
	f.fails(f.WriteFile(strings.Repeat("n", 256), nil), ENAMETOOLONG)
	f.fails(f.MkdirAll(strings.Repeat("n/", 2048)), ENAMETOOLONG)
	f.ok(f.MkdirAll(strings.Repeat("n/", 500)))
	f.ok(f.RemoveAll("n"))
}

func TestFailedLookupsDoNotAllocate(t *testing.T) {
	f := newFixture(t, Options{}, "node_modules/a/index.js")
	allocations := testing.AllocsPerRun(10, func() { _, _ = f.Stat("/app/node_modules/a/package.json") })
	equal(t, allocations, 0)
}

func TestConcurrentAppends(t *testing.T) {
	f := newFixture(t, Options{})
	var writers sync.WaitGroup
	for i := range 8 {
		log := f.opened("log", O_WRONLY|O_CREAT|O_APPEND)
		writers.Go(func() {
			for j := range 100 {
				err := errors.Join(log.Pwrite([]byte("x"), Current), f.MkdirAll("a/"+strconv.Itoa(j)+"/"+strconv.Itoa(i)))
				if err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	equal(t, f.statOf("log").Size, 800)
	equal(t, f.statOf("a").Nlink, 102)
}
