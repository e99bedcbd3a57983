// Package project finds the checkout and runs tools in it.
package project

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Enter makes the root of the checkout the working directory.
func Enter() error {
	modFile, err := Output("", []string{"GOWORK=off"}, "go", "env", "GOMOD")
	if err != nil {
		return err
	}
	return os.Chdir(filepath.Dir(strings.TrimSpace(modFile)))
}

// Output runs a tool in dir, with env added to the environment, and returns what it printed.
func Output(dir string, env []string, tool string, args ...string) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(context.Background(), tool, args...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, append(os.Environ(), env...), &stdout, &stderr
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s %s: %w\n%s%s", tool, strings.Join(args, " "), err, &stdout, &stderr)
	}
	return stdout.String(), nil
}
