package wasmdata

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

func TestAShrunkProgramCollectsRecoversAndNamesItsFunctions(t *testing.T) {
	file := filepath.Join(t.TempDir(), "program.wasm")
	output(t, append(os.Environ(), "GOOS=js", "GOARCH=wasm"), "go", "build", "-trimpath", "-o", file, "./testdata/program")
	module, err := os.ReadFile(file)
	if err == nil {
		module, err = Shrink(module)
	}
	if err == nil {
		err = os.WriteFile(file, module, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	runner := filepath.Join(strings.TrimSpace(output(t, nil, "go", "env", "GOROOT")), "lib", "wasm", "wasm_exec_node.js")
	got := output(t, []string{}, "node", runner, file)

	want := "50005000\nindirect recover: false\nruntime error: index out of range [3] with length 1\n"
	if !strings.HasPrefix(got, want) || !strings.Contains(got, "main.main()") {
		t.Errorf("got %q, want %q and a traceback", got, want)
	}
	if hasLines := strings.Contains(got, "main.go:"); hasLines == knowsToolchain() {
		t.Errorf("the traceback should have lines only under an unknown toolchain: %q", got)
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
	if got, err := readSegments(section); err != nil || !bytes.Equal(got, memory) {
		t.Errorf("the memory differs: %v", err)
	}
	if _, err := readSegments(section[:len(section)-1]); err == nil {
		t.Error("a truncated section was accepted")
	}
}
