package enginecopy

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// Save folds the edits made to goja's own files in the copy into the named patch.
// A new patch needs why, the text that it opens with. Given paths, only their edits are saved.
func Save(name, why string, paths []string) error {
	names := patchNames()
	isNew := !slices.Contains(names, name)
	if isNew && why == "" {
		return errors.New("a new patch must say why it exists")
	}
	if len(paths) == 0 {
		paths = []string{"--all"}
	}
	if err := git(append([]string{"commit", "--message", name}, paths...)...); err != nil {
		return err
	}
	if isNew {
		names = append(names, name)
		slices.Sort(names)
	}
	if err := reorder(names); err != nil {
		return err
	}
	for i, each := range names {
		opening := ""
		if each == name {
			opening = why
		}
		if err := export(each, fmt.Sprintf("HEAD~%d", len(names)-1-i), opening); err != nil {
			return err
		}
	}
	_, stamp, err := inputs()
	if err != nil {
		return err
	}
	return writeIfChanged(stampFile, []byte(stamp))
}

// reorder rewrites the history as one commit for each name, in the order that patches apply.
func reorder(names []string) error {
	log, err := gitOutput("log", "--reverse", "--format=%h %s", "upstream..")
	if err != nil {
		return err
	}
	var plan strings.Builder
	for _, name := range names {
		action := "pick"
		for line := range strings.Lines(log) {
			if hash, subject, _ := strings.Cut(strings.TrimSpace(line), " "); subject == name {
				fmt.Fprintln(&plan, action, hash)
				action = "fixup"
			}
		}
	}
	if err := os.WriteFile(Dir+"/.git/plan", []byte(plan.String()), 0o644); err != nil {
		return err
	}
	if err := git("-c", "sequence.editor=cp .git/plan", "rebase", "--interactive", "--autostash", "upstream"); err != nil {
		return errors.Join(
			errors.New("these edits touch lines of a later patch: save them into that one, or into a patch that sorts after it"),
			git("rebase", "--abort"), git("reset", "HEAD~1"))
	}
	return nil
}

var (
	noise       = regexp.MustCompile(`(?m)^index .*\n`)
	lineNumbers = regexp.MustCompile(`(?m)^@@ .*\n`)
)

// export writes a commit as a patch, unless only its line numbers have moved.
func export(name, commit, opening string) error {
	diff, err := gitOutput("diff", "--unified=2", commit+"~1", commit)
	if err != nil {
		return err
	}
	diff = noise.ReplaceAllString(diff, "")
	old, _ := os.ReadFile(patchFile(name)) // absent when the patch is new
	oldOpening, _, _ := strings.Cut(string(old), "diff --git")
	if opening == "" {
		opening = oldOpening
	}
	text := strings.TrimSpace(opening) + "\n\n" + diff
	if lineNumbers.ReplaceAllString(text, "") == lineNumbers.ReplaceAllString(string(old), "") {
		return nil
	}
	return os.WriteFile(patchFile(name), []byte(text), 0o644)
}
