package glob

import (
	"errors"
	"strings"
	"testing"
	"unicode/utf8"

	"nodeglass/vfs"
)

func FuzzPattern(f *testing.F) {
	f.Add("**/{a,b{1..3}}/*.@(js|!(x)?)", "a/b2/c.js")
	f.Add("/app/[!a-c[:alpha:]]+(a|*(b))/../**/", "/app/.hidden/")
	f.Add("{09..1..-2}{a..c}\\[", "é/../..")
	view := vfs.New(vfs.Options{}).NewView("/")
	if err := errors.Join(view.MkdirAll("/app/a/.b"), view.WriteFile("/app/a/c.js", nil), view.Symlink("..", "/app/a/up")); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, pattern, name string) {
		compiled := Compile(pattern)
		if !compiled.Matches(name) && pattern == name && utf8.ValidString(name) && !strings.ContainsAny(pattern, `*?[{(\`) {
			t.Errorf("plain %q does not match itself", pattern)
		}
		search := Search{View: view, Dir: "/app", FollowSymlinks: len(name)%2 == 0}
		for _, found := range search.Find(compiled) {
			if _, err := view.Lstat(search.Abs(found)); err != nil {
				t.Errorf("found %q: %v", found, err)
			}
		}
	})
}
