package vfs

import (
	"math"
	"testing"
)

func TestFullDiskKeepsOldContent(t *testing.T) {
	f := newFixture(t, Options{Quota: 10}, "file")
	big := make([]byte, 11)
	f.fails(f.WriteFile("file", big), ENOSPC)
	f.fails(f.WriteFile("new", big), ENOSPC)
	file := f.opened("file", O_RDWR)
	f.fails(file.Pwrite(big, 0), ENOSPC)
	f.fails(file.Pwrite(big, math.MaxInt64), EFBIG)
	f.fails(file.Truncate(math.MaxInt64), ENOSPC)
	f.fails(f.Symlink(string(big), "link"), ENOSPC)
	f.lists(".", "file")
	f.holds("file", "file")
	f.ok(f.WriteFile("file", big[:10]))
}

func TestSpaceReturnsWithTheLastNameAndDescriptor(t *testing.T) {
	f := newFixture(t, Options{}, "file")
	f.ok(f.Link("file", "second"))
	f.ok(errorOf(f.Open("file", O_RDONLY, 0)))
	f.ok(f.RemoveAll("/app"))
	equal(t, f.fs.Usage().Bytes, 4)
	f.Release()
	equal(t, f.fs.Usage(), Usage{Quota: DefaultQuota, MaxEntries: DefaultMaxEntries})
}

func TestEntryLimit(t *testing.T) {
	f := newFixture(t, Options{MaxEntries: 2}, "file")
	f.fails(f.Mkdir("dir", 0o777), ENOSPC)
	f.fails(f.WriteFile("other", nil), ENOSPC)
	f.fails(f.Link("file", "other"), ENOSPC)
	f.ok(f.Rename("file", "other"))
	f.ok(f.Unlink("other"))
	f.ok(f.Mkdir("dir", 0o777))
}
