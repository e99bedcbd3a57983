package vfs

import (
	"strings"
	"testing"
)

func TestWatchReportsEveryName(t *testing.T) {
	f := newFixture(t, Options{})
	var log []string
	stop := f.fs.Watch(func(change Change) {
		kind := [...]string{Created: "+", Removed: "-", Modified: "M", AttributesSet: "A"}[change.Kind]
		log = append(log, kind+change.Path)
		f.ok(errorOf(f.Stat("/"))) // a watcher may call back
	})
	f.ok(f.WriteFile("a", []byte("1")))
	f.ok(f.Link("a", "b"))
	f.ok(f.WriteFile("b", []byte("2")))
	f.ok(f.Rename("a", "/tmp/c"))
	f.ok(f.Unlink("b"))
	f.ok(f.Set("/tmp/c", Permissions(0o600)))
	stop()
	f.ok(f.Unlink("/tmp/c"))
	equal(t, strings.Join(log, " "), "+/app/a M/app/a +/app/b M/app/a M/app/b -/app/a +/tmp/c -/app/b A/tmp/c")
}
