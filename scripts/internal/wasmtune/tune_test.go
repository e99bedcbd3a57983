package wasmtune

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func output(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	command := exec.Command(name, args...)
	command.Env = env
	text, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%s: %v\n%s", name, err, text)
	}
	return string(text)
}

func TestATunedProgramDoesTheSame(t *testing.T) {
	file := filepath.Join(t.TempDir(), "program.wasm")
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-trimpath", "-o", file, "./testdata/program")
	linked, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	tuned, err := Tune(linked)
	if err == nil {
		err = os.WriteFile(file, tuned, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")
	const want = `0
500500
50005000
indirect recover: false
runtime error: index out of range [3] with length 1
runtime error: invalid memory address or nil pointer dereference
7
`
	if got := output(t, []string{}, "node", runner, file); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if isSmaller := len(tuned) < len(linked); isSmaller != knowsToolchain() {
		t.Errorf("%d bytes became %d", len(linked), len(tuned))
	}
	if _, err := readModule(linked[:len(linked)/2]); err == nil {
		t.Error("a truncated module was accepted")
	}
}

func TestSegmentsHoldTheSameMemory(t *testing.T) {
	// The first two addresses would be negative without a further byte.
	memory := make([]byte, 5*shortestGap)
	for _, address := range []int{0x40, 0x2000, 0x2009, len(memory) - 1} {
		memory[address] = 1
	}
	section := writeSegments(memory)
	if want := "\x03\x00\x41\xc0\x00\x0B\x01\x01"; !bytes.HasPrefix(section, []byte(want)) {
		t.Errorf("got %x, want it to start with %x", section, want)
	}
	r := &reader{rest: section}
	if got := r.segments(); r.err != nil || !bytes.Equal(got, memory) {
		t.Errorf("the memory differs: %v", r.err)
	}
}

func TestRefusesCodeThatItCannotRead(t *testing.T) {
	for _, bad := range [][]byte{{0xFD, 0, opEnd}, {opBr, 1, opEnd}, {opBlock, noResult, opEnd}} {
		r := &reader{rest: bad}
		if r.code(); r.err == nil {
			t.Errorf("%x was accepted", bad)
		}
	}
}
