// Package hoststrip strips TypeScript outside the browser. It runs the very wasm file that the
// browser downloads, in the Node.js that the build needs anyway.
package hoststrip

import (
	"bytes"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const library = "node_modules/@swc/wasm-typescript-esm"

//go:embed strip.mjs
var script string

// StripTypes is the method of loader.TypeStripper.
func StripTypes(ctx context.Context, request string) (reply string, err error) {
	folder, err := findLibrary()
	if err != nil {
		return "", err
	}
	var complaints bytes.Buffer
	cmd := exec.CommandContext(ctx, "node", "--input-type=module", "--eval", script)
	cmd.Dir, cmd.Env, cmd.Stdin, cmd.Stderr = folder, []string{}, strings.NewReader(request), &complaints
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, &complaints)
	}
	return string(output), nil
}

// findLibrary looks above the executable, and for a test's sake above the working directory.
func findLibrary() (string, error) {
	for _, locate := range []func() (string, error){os.Executable, os.Getwd} {
		dir, err := locate()
		for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if _, err := os.Stat(filepath.Join(dir, library)); err == nil {
				return filepath.Join(dir, library), nil
			}
		}
	}
	return "", errors.New("run `npm ci` in the checkout")
}
