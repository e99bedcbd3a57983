package semver

import (
	_ "embed"
	"slices"
	"strings"
	"testing"
)

//go:embed testdata/ranges.txt
var recorded string

func TestAgainstTheSemverPackage(t *testing.T) {
	lines := strings.Split(strings.TrimSpace(recorded), "\n")[2:]
	var versions []Version
	for text := range strings.FieldsSeq(lines[0]) {
		version, ok := Parse(text)
		if !ok {
			t.Fatalf("%s is refused", text)
		}
		versions = append(versions, version)
	}
	if !slices.IsSortedFunc(versions, Version.Compare) {
		t.Error("the versions are out of order")
	}
	for _, line := range lines[1:] {
		want, quoted, _ := strings.Cut(line, " ")
		got := "!"
		if r, ok := ParseRange(strings.Trim(quoted, `"`)); ok {
			got = ""
			for _, version := range versions {
				got += map[bool]string{true: "+", false: "."}[r.Contains(version)]
			}
		}
		if got != want {
			t.Errorf("%s\n got %s\nwant %s", quoted, got, want)
		}
	}
}

func FuzzParseRange(f *testing.F) {
	f.Add("^1.2.3-a.1 || 1 - 2.x")
	f.Fuzz(func(t *testing.T, text string) {
		r, ok := ParseRange(text)
		if version, isVersion := Parse(text); isVersion && ok && !strings.ContainsAny(text, " |\t\n") && !r.Contains(version) {
			t.Errorf("%q does not satisfy itself", text)
		}
	})
}
