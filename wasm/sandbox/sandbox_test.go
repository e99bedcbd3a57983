package sandbox_test

import (
	"context"
	"path"
	"strings"
	"sync"
	"testing"

	"nodeglass/wasm/sandbox"
)

type files map[string]string

func newSandbox(t *testing.T, options sandbox.Options, contents files) *sandbox.Sandbox {
	t.Helper()
	if options.Limits == (sandbox.Limits{}) {
		options.Limits = sandbox.DefaultLimits()
	}
	box, err := sandbox.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(box.Close)
	view := box.Files.NewView(sandbox.AppDir)
	for name, content := range contents {
		if err := view.MkdirAll(path.Dir(name)); err != nil {
			t.Fatal(err)
		}
		if err := view.WriteFile(name, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	return box
}

// screen gathers output.
type screen struct {
	mu      sync.Mutex
	streams [3]strings.Builder // both together, stdout, stderr
	changed chan struct{}
}

func newScreen() *screen { return &screen{changed: make(chan struct{}, 1)} }

func (s *screen) write(_ context.Context, fd int, data []byte) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.streams[0].Write(data)
	s.streams[fd].Write(data)
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

func (s *screen) text(stream int) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.streams[stream].String()
}

// await returns once text has been printed. If it never is, the test's own time limit reports that.
func (s *screen) await(text string) {
	for !strings.Contains(s.text(0), text) {
		<-s.changed
	}
}

func (s *screen) take() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	text := s.streams[0].String()
	s.streams = [3]strings.Builder{}
	return text
}

// run returns all that a command prints, and its exit code.
func run(box *sandbox.Sandbox, command string) (string, int) {
	out := newScreen()
	job := box.Start(sandbox.Line{Command: command}, out.write)
	job.EndInput()
	code := job.Wait()
	return out.take(), code
}

func expectRun(t *testing.T, box *sandbox.Sandbox, command, want string, wantCode int) {
	t.Helper()
	if got, code := run(box, command); got != want || code != wantCode {
		t.Errorf("%s\nprinted %q and gave %d\n   want %q and %d", command, got, code, want, wantCode)
	}
}
