package npm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha512"
	"encoding/base64"
	"encoding/json"
	"io"
	"maps"
	"path"
	"strings"
	"sync"
	"testing"

	"nodeglass/vfs"
)

const testRegistryURL = "http://registry.test/"

// testRegistry is a registry in memory.
type testRegistry struct {
	mu       sync.Mutex
	bodies   map[string][]byte // by path
	packages map[string]object
	requests []string
}

// newTestRegistry publishes each line, which is `name@version` and perhaps more of its package.json.
// The last version of a name is the latest, unless it has a "tag". "contains" maps further files to their text.
func newTestRegistry(lines string) *testRegistry {
	r := &testRegistry{bodies: map[string][]byte{}, packages: map[string]object{}}
	for line := range strings.Lines(strings.TrimSpace(lines)) {
		id, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		fields := object{}
		if err := json.Unmarshal([]byte("{"+rest+"}"), &fields); err != nil {
			panic(line)
		}
		fields["name"], fields["version"] = splitName(id)
		entries := []tarEntry{{Name: "package/package.json", text: string(encode(fields))}, {Name: "package/index.js", text: id}}
		for _, name := range sortedKeys(fields.child("contains")) {
			entries = append(entries, tarEntry{Name: "package/" + name, text: fields.child("contains").text(name)})
		}
		r.publish(fields, pack(entries...))
	}
	return r
}

func (r *testRegistry) publish(fields object, archive []byte) {
	name, version := fields.text("name"), fields.text("version")
	file := name + "/-/" + path.Base(name) + "-" + version + ".tgz"
	sum := sha512.Sum512(archive)
	fields = maps.Clone(fields)
	fields["dist"] = object{"tarball": testRegistryURL + file, "integrity": "sha512-" + base64.StdEncoding.EncodeToString(sum[:])}
	if r.packages[name] == nil {
		r.packages[name] = object{"name": name, "dist-tags": map[string]any{}, "versions": map[string]any{}}
	}
	tag := fields.text("tag")
	if tag == "" {
		tag = "latest"
	}
	r.packages[name].child("dist-tags")[tag], r.packages[name].child("versions")[version] = version, fields
	r.bodies[name], r.bodies[file] = encode(r.packages[name]), archive
}

func (r *testRegistry) fetch(_ context.Context, url, _ string) (Response, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.requests = append(r.requests, url)
	body, ok := r.bodies[strings.ReplaceAll(strings.TrimPrefix(url, testRegistryURL), "%2f", "/")]
	if !ok {
		return answer(404, nil), nil
	}
	return answer(200, body), nil
}

func answer(status int, body []byte) Response {
	return Response{status, io.NopCloser(bytes.NewReader(body))}
}

type tarEntry struct {
	Name, linkTo, text string
}

// pack does not compress, so that the recorded hashes hold for every version of Go.
func pack(entries ...tarEntry) []byte { return packAt(gzip.NoCompression, entries...) }

func packAt(level int, entries ...tarEntry) []byte {
	var plain bytes.Buffer
	archive := tar.NewWriter(&plain)
	for _, entry := range entries {
		header := &tar.Header{Name: entry.Name, Mode: 0o644, Size: int64(len(entry.text)), Linkname: entry.linkTo}
		if entry.linkTo != "" {
			header.Typeflag = tar.TypeSymlink
		}
		_ = archive.WriteHeader(header)
		_, _ = archive.Write([]byte(entry.text))
	}
	archive.Close()
	return zipped(level, plain.Bytes())
}

func zipped(level int, plain []byte) []byte {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, level)
	_, _ = writer.Write(plain)
	writer.Close()
	return packed.Bytes()
}

// terminal runs commands in /app.
type terminal struct {
	t        *testing.T
	ctx      context.Context
	view     *vfs.View
	registry *Registry
	shell    func(ctx context.Context, script, dir string, env []string) int
}

func newTerminal(t *testing.T, fetch Fetch, packageJSON string) *terminal {
	term := &terminal{t: t, ctx: t.Context(), registry: NewRegistry(testRegistryURL, fetch)}
	limits := &term.registry.Limits
	limits.RetryDelay, limits.PackageBytes, limits.PackageFiles = 0, 1<<20, 100
	term.useDisk(vfs.Options{}, packageJSON)
	return term
}

func (term *terminal) useDisk(options vfs.Options, packageJSON string) {
	term.view = vfs.New(options).NewView("/app")
	if err := term.view.MkdirAll("/app"); err != nil {
		term.t.Fatal(err)
	}
	if packageJSON != "" {
		term.write(packageFile, packageJSON)
	}
}

func (term *terminal) write(name, text string) {
	term.t.Helper()
	if err := term.view.MkdirAll(path.Dir(name)); err != nil {
		term.t.Fatal(err)
	}
	if err := term.view.WriteFile(name, []byte(text)); err != nil {
		term.t.Fatal(err)
	}
}

// read gives "" for a missing file.
func (term *terminal) read(name string) string {
	data, _ := term.view.ReadFile(name)
	return string(data)
}

func (term *terminal) try(line string) (code int, output string) {
	var out bytes.Buffer
	code = Run(term.ctx, Command{
		Args: strings.Fields(line), Env: []string{"PATH=/bin"}, View: term.view, Stdout: &out, Stderr: &out,
		Registry: term.registry, Shell: term.shell,
	})
	return code, out.String()
}

// run expects success, and output that holds each of wanted.
func (term *terminal) run(line string, wanted ...string) {
	term.t.Helper()
	term.expect(line, 0, wanted)
}

// fails expects a failure that changes no file.
func (term *terminal) fails(line string, wanted ...string) {
	term.t.Helper()
	before := term.snapshot("/")
	term.expect(line, 1, wanted)
	same(term.t, term.snapshot("/"), before)
}

func (term *terminal) expect(line string, wantedCode int, wanted []string) {
	term.t.Helper()
	code, output := term.try(line)
	if code != wantedCode {
		term.t.Fatalf("%s: exit code %d, want %d\n%s", line, code, wantedCode, output)
	}
	for _, text := range wanted {
		if !strings.Contains(output, text) {
			term.t.Errorf("%s: output lacks %q:\n%s", line, text, output)
		}
	}
}

// snapshot lists everything below dir, with the contents of files and the targets of links.
func (term *terminal) snapshot(dir string) (listing string) {
	entries, _ := term.view.ReadDir(dir)
	for _, entry := range entries {
		name := path.Join(dir, entry.Name)
		target, _ := term.view.Readlink(name)
		listing += name + " " + target + "\n"
		if entry.IsFile() {
			listing += term.read(name) + "\n"
		} else if entry.IsDir() {
			listing += term.snapshot(name)
		}
	}
	return listing
}

func same[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}
