package vfs_test

import (
	"testing"
	"time"

	"nodeglass/vfs"
)

func TestOnlyAProgramsReadMovesTheAccessTime(t *testing.T) {
	fs := vfs.New(vfs.Options{})
	page, program, long := fs.NewPrivilegedView("/"), fs.NewView("/"), time.Unix(1000, 0)
	if err := page.WriteFile("file", nil); err != nil {
		t.Fatal(err)
	}
	for view, moves := range map[*vfs.View]bool{page: false, program: true} {
		if err := page.Set("file", vfs.Times(long, long)); err != nil {
			t.Fatal(err)
		}
		if _, err := view.ReadFile("file"); err != nil {
			t.Fatal(err)
		}
		if stat, _ := view.Stat("file"); stat.Atime.Equal(long) == moves {
			t.Errorf("access time %v, though moves is %v", stat.Atime, moves)
		}
	}
}
