//go:build !js

package sandbox_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"nodeglass/loader"
	"nodeglass/loader/trace"
	"nodeglass/wasm/hoststrip"
	"nodeglass/wasm/sandbox"
)

const corpus = "testdata/parity/"

// TestParity runs each case twice, since tracing must change nothing.
func TestParity(t *testing.T) {
	expectedFailures, needsBrowser := listIn(t, "expected-failures.txt"), listIn(t, "needs-browser.txt")
	paths, _ := filepath.Glob(corpus + "*/*.txtar")
	if len(paths) == 0 {
		t.Fatal("the corpus is empty")
	}
	for _, file := range paths {
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(file), corpus), ".txtar")
		if slices.Contains(needsBrowser, name) {
			continue // web/runtime/tests/parity.spec.ts runs it
		}
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			archive, err := txtar.ParseFile(file)
			if err != nil {
				t.Fatal(err)
			}
			switch problem := checkCase(t, archive, nil); {
			case slices.Contains(expectedFailures, name):
				if problem == "" {
					t.Error("it passes: take it off expected-failures.txt")
				}
			case problem != "":
				t.Error(problem)
			default:
				if problem := checkCase(t, archive, func(trace.Event) {}); problem != "" {
					t.Error("with tracing on: " + problem)
				}
			}
		})
	}
}

func listIn(t *testing.T, list string) []string {
	t.Helper()
	text, err := os.ReadFile(corpus + list)
	if err != nil {
		t.Fatal(err)
	}
	names := regexp.MustCompile(`(?m)^[^#\s]+`).FindAllString(string(text), -1)
	for _, name := range names {
		if _, err := os.Stat(corpus + name + ".txtar"); err != nil {
			t.Errorf("%s lists %s, which is not a case", list, name)
		}
	}
	return names
}

// checkCase returns what is wrong with a run of the case, or "".
func checkCase(t *testing.T, archive *txtar.Archive, record func(trace.Event)) string {
	project, want := sortSections(t, archive)
	command := regexp.MustCompile(`(?m)^\$ (.*)`).FindSubmatch(archive.Comment)[1]
	box := newSandbox(t, sandbox.Options{StripTypes: hoststrip.StripTypes}, project)
	out := newScreen()
	job := box.Start(sandbox.Line{Command: string(command), Env: []string{"TZ=UTC"}, Trace: record}, out.write)
	defer time.AfterFunc(2*time.Minute, func() { job.Signal(loader.SIGKILL) }).Stop()
	job.Write([]byte(want["stdin"]))
	job.EndInput()

	passed := fmt.Sprintln(job.Wait()) == want["exit"] && out.text(1) == want["stdout"]
	for line := range strings.Lines(want["stderr-has"]) {
		passed = passed && strings.Contains(out.text(2), strings.TrimSuffix(line, "\n"))
	}
	if passed {
		return ""
	}
	return fmt.Sprintf("exit code %d, want %s--- stdout\n%s--- wanted\n%s--- stderr\n%s--- wanted in it\n%s",
		job.Wait(), want["exit"], out.text(1), want["stdout"], out.text(2), want["stderr-has"])
}

func sortSections(t *testing.T, archive *txtar.Archive) (project, want files) {
	project, want = files{}, files{"exit": "0\n"}
	for _, section := range archive.Files {
		if name, ok := strings.CutPrefix(section.Name, "want/"); ok {
			want[name] = string(section.Data)
		} else if name, ok := strings.CutSuffix(section.Name, ".base64"); ok {
			data, err := base64.StdEncoding.DecodeString(string(section.Data))
			if err != nil {
				t.Fatal(err)
			}
			project[name] = string(data)
		} else {
			project[section.Name] = string(section.Data)
		}
	}
	return project, want
}
