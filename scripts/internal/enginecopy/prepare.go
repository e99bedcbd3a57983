// Package enginecopy keeps the patched copy of goja that go.work points at.
//
// The copy is a git repository with one commit for each patch, so that a change to any of
// them can be saved back. Every function expects the checkout's root as the working directory.
package enginecopy

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"nodeglass/scripts/internal/project"
)

const (
	// Dir holds the patched copy.
	Dir = ".engine"

	module     = "github.com/dop251/goja"
	patchDir   = "loader/engine/patches"
	overlayDir = "loader/engine/_overlay"
	stampFile  = Dir + "/.git/stamp"
	workspace  = "go 1.26.0\n\nuse (\n\t.\n\t./" + Dir + "\n)\n"
)

// Prepare brings the copy up to date with the pin in go.mod, the patches and the overlay.
func Prepare() error {
	source, stamp, err := inputs()
	if err != nil {
		return err
	}
	if current, _ := os.ReadFile(stampFile); string(current) != stamp {
		if len(current) > 0 && git("diff", "--quiet", "HEAD") != nil {
			return errors.New(Dir + " has edits that no patch holds: save them, or delete the folder")
		}
		if err := rebuild(source); err != nil {
			return err
		}
	}
	return errors.Join(layOverlay(), writeIfChanged(stampFile, []byte(stamp)), writeIfChanged("go.work", []byte(workspace)))
}

// inputs returns the folder of the pinned goja, and a digest of it and of the patches.
func inputs() (source, stamp string, err error) {
	listing, err := project.Output("", []string{"GOWORK=off"}, "go", "mod", "download", "-json", module)
	if err != nil {
		return "", "", err
	}
	var pin struct{ Dir, Sum string }
	if err := json.Unmarshal([]byte(listing), &pin); err != nil {
		return "", "", err
	}
	digest := sha256.New()
	for _, name := range patchNames() {
		text, err := os.ReadFile(patchFile(name))
		if err != nil {
			return "", "", err
		}
		digest.Write(append(text, name...))
	}
	return pin.Dir, fmt.Sprintf("%s %x", pin.Sum, digest.Sum(nil)), nil
}

func rebuild(source string) error {
	if err := errors.Join(os.RemoveAll(Dir), os.CopyFS(Dir, os.DirFS(source))); err != nil {
		return err
	}
	if err := errors.Join(git("init"), git("add", "--all"), git("commit", "--message", "goja"), git("tag", "upstream")); err != nil {
		return err
	}
	for _, name := range patchNames() {
		// One line of context is enough, so that a patch survives edits to its neighbours.
		if err := git("apply", "-C1", filepath.Join("..", patchFile(name))); err != nil {
			return err
		}
		if err := git("commit", "--all", "--message", name); err != nil {
			return err
		}
	}
	return nil
}

// layOverlay copies our own files in, and removes those that the overlay no longer has.
func layOverlay() error {
	laid, err := gitOutput("ls-files", "--others")
	if err != nil {
		return err
	}
	for name := range strings.FieldsSeq(laid) {
		if _, err := os.Stat(filepath.Join(overlayDir, name)); err != nil {
			if err := os.Remove(filepath.Join(Dir, name)); err != nil {
				return err
			}
		}
	}
	overlay := os.DirFS(overlayDir)
	return fs.WalkDir(overlay, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return os.MkdirAll(filepath.Join(Dir, name), 0o755)
		}
		text, err := fs.ReadFile(overlay, name)
		if err != nil {
			return err
		}
		return writeIfChanged(filepath.Join(Dir, name), text)
	})
}

func patchNames() []string {
	names, _ := fs.Glob(os.DirFS(patchDir), "*.patch") // fails only on a bad pattern
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, ".patch")
	}
	return names
}

func patchFile(name string) string { return filepath.Join(patchDir, name+".patch") }

func writeIfChanged(name string, text []byte) error {
	if current, err := os.ReadFile(name); err == nil && string(current) == string(text) {
		return nil
	}
	return os.WriteFile(name, text, 0o644)
}

func git(args ...string) error {
	_, err := gitOutput(args...)
	return err
}

// gitOutput runs git in the copy, untouched by the user's own configuration and hooks.
func gitOutput(args ...string) (string, error) {
	env := []string{
		"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "GIT_DIR=.git", "GIT_WORK_TREE=.",
		"GIT_AUTHOR_NAME=nodeglass", "GIT_AUTHOR_EMAIL=-", "GIT_COMMITTER_NAME=nodeglass", "GIT_COMMITTER_EMAIL=-",
	}
	return project.Output(Dir, env, "git", args...)
}
