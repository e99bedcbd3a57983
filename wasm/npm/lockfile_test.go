package npm

import (
	"bytes"
	"embed"
	"flag"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"
)

var record = flag.Bool("record", false, "write the wanted files of testdata/locks with the npm on PATH")

//go:embed testdata/locks
var lockCases embed.FS

func section(archive *txtar.Archive, name string) string {
	if i := slices.IndexFunc(archive.Files, func(file txtar.File) bool { return file.Name == name }); i >= 0 {
		return string(archive.Files[i].Data)
	}
	return ""
}

// Each case has a registry, a package.json and commands. Its wanted files were written by real npm.
func TestSameFilesAsRealNpm(t *testing.T) {
	cases, _ := lockCases.ReadDir("testdata/locks")
	for _, entry := range cases {
		t.Run(entry.Name(), func(t *testing.T) {
			file := "testdata/locks/" + entry.Name()
			data, _ := lockCases.ReadFile(file)
			archive := txtar.Parse(data)
			registry := newTestRegistry(section(archive, "registry"))
			if *record {
				recordCase(t, file, archive, registry)
			}

			ours := newTerminal(t, registry.fetch, section(archive, packageFile))
			for line := range strings.Lines(section(archive, "commands")) {
				ours.run(line)
			}
			same(t, ours.read(packageFile), section(archive, "want/"+packageFile))
			same(t, ours.read(lockFile), section(archive, "want/"+lockFile))

			// Real npm's lock file gives the same tree, and is left as it is.
			theirs := newTerminal(t, registry.fetch, section(archive, "want/"+packageFile))
			theirs.write(lockFile, section(archive, "want/"+lockFile))
			theirs.run("npm ci")
			theirs.registry = nil
			theirs.run("npm install", "up to date")
			same(t, theirs.snapshot("/app"), ours.snapshot("/app"))
		})
	}
}

func recordCase(t *testing.T, file string, archive *txtar.Archive, registry *testRegistry) {
	var serverURL string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		response, _ := registry.fetch(r.Context(), testRegistryURL+r.URL.Path[1:], "")
		body, _ := io.ReadAll(response.Body)
		w.WriteHeader(response.Status)
		_, _ = w.Write(bytes.ReplaceAll(body, []byte(testRegistryURL), []byte(serverURL)))
	}))
	defer server.Close()
	serverURL = server.URL + "/"

	home := t.TempDir()
	dir := filepath.Join(home, "app")
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	check(os.Mkdir(dir, 0o755))
	if text := section(archive, packageFile); text != "" {
		check(os.WriteFile(filepath.Join(dir, packageFile), []byte(text), 0o644))
	}
	for line := range strings.Lines(section(archive, "commands")) {
		command := exec.Command("npm", append(strings.Fields(line)[1:], "--registry", serverURL, "--cache", home+"/cache",
			"--no-audit", "--no-update-notifier", "--ignore-scripts", "--cpu=wasm32", "--omit-lockfile-registry-resolved=false")...)
		command.Dir, command.Stderr = dir, t.Output()
		check(command.Run())
	}
	archive.Files = slices.DeleteFunc(archive.Files, func(file txtar.File) bool { return strings.HasPrefix(file.Name, "want/") })
	for _, name := range []string{packageFile, lockFile} {
		data, err := os.ReadFile(filepath.Join(dir, name))
		check(err)
		data = bytes.ReplaceAll(data, []byte(serverURL), []byte(testRegistryURL))
		archive.Files = append(archive.Files, txtar.File{Name: "want/" + name, Data: data})
	}
	check(os.WriteFile(file, txtar.Format(archive), 0o644))
}
