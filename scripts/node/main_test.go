//go:build !js

package main

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

// The program exits with the number of the first check that fails.
const checks = `
const fs = require('fs');
const canRead = (path) => fs.existsSync(path) || require('child_process').spawnSync('cat', [path]).status === 0;
const outside = process.argv[2];
fs.writeFileSync('shown', fs.readFileSync('shown') + ' and changed');
process.exitCode = 1 + [
  fs.readFileSync('shown', 'utf8') === 'shown and changed',
  !canRead(outside),
  !canRead('../outside'),
  !canRead('link'),
].indexOf(false);`

func TestSeesOnlyTheCurrentFolderAndNeverWritesToIt(t *testing.T) {
	root := t.TempDir()
	outside := filepath.Join(root, "outside")
	if err := errors.Join(os.WriteFile(outside, nil, 0o644), os.Mkdir(filepath.Join(root, "app"), 0o755)); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(root, "app"))
	err := errors.Join(
		os.WriteFile("app.js", []byte(checks), 0o644), os.WriteFile("shown", []byte("shown"), 0o644), os.Symlink(outside, "link"))
	if err != nil {
		t.Fatal(err)
	}
	os.Args = []string{"node", "app.js", outside}
	if code, err := run(); code != 0 || err != nil {
		t.Errorf("check %d failed: %v", code, err)
	}
	if content, _ := os.ReadFile("shown"); string(content) != "shown" {
		t.Errorf("the host's file now holds %q", content)
	}
}
