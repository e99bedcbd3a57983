package shell

import (
	"io"
	"testing"

	"nodeglass/natives/childprocess/proc"
	"nodeglass/vfs"
)

type brokenSystem struct {
	System
	crashes chan any
}

func (brokenSystem) Yield() error                           { return nil }
func (brokenSystem) Spawn(proc.Command) (proc.Child, error) { panic("broken") }
func (s brokenSystem) Crash(cause any)                      { s.crashes <- cause }

func TestAPanicInAPipelineOrAJobCrashesOnlyTheShell(t *testing.T) {
	for _, source := range []string{"program | true", "program & wait"} {
		system, discard := brokenSystem{crashes: make(chan any, 1)}, proc.Immediate{Writer: io.Discard}
		p := &Process{
			Context: t.Context(), System: system, Args: []string{"sh"},
			Files: vfs.New(vfs.Options{}).NewView("/"), Streams: [3]proc.Stream{nil, discard, discard},
		}
		NewSession(p).RunScript(p, source)
		if cause := <-system.crashes; cause != "broken" {
			t.Errorf("%s: crashed with %v", source, cause)
		}
	}
}
