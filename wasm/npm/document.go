package npm

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"

	"nodeglass/vfs"
)

const (
	packageFile = "package.json"
	modulesDir  = "node_modules"
)

var byteOrderMark = []byte("\ufeff")

// document is a JSON file that is written back in the style that it was read in.
type document struct {
	path   string
	source []byte // nil if there is no such file
	object
}

func (s *session) readDocument(path string) (*document, error) {
	source, err := s.View.ReadFile(path)
	if errors.Is(err, vfs.ENOENT) {
		return &document{path: path, object: object{}}, nil
	}
	if err != nil {
		return nil, fileError(err, "read", path)
	}
	d := &document{path: path, source: source}
	if err := json.Unmarshal(d.json(), &d.object); err != nil || d.object == nil {
		return nil, fail("EJSONPARSE", "%s must hold a JSON object: %v", path, err)
	}
	return d, nil
}

// readPackage reads the project's package.json, which must exist.
func (s *session) readPackage() (*document, error) {
	d, err := s.readDocument(s.path(packageFile))
	if err == nil && d.source == nil {
		return nil, fail("ENOENT", "Could not read package.json: there is none in %s. Create one with `npm init -y`.", s.dir)
	}
	return d, err
}

func (d *document) json() []byte { return bytes.TrimPrefix(d.source, byteOrderMark) }

// format returns content with the document's indentation, line ends and byte order mark.
func (d *document) format(content any) []byte {
	indent := "  "
	if _, second, ok := bytes.Cut(d.json(), []byte("\n")); ok {
		if width := len(second) - len(bytes.TrimLeft(second, " \t")); width > 0 {
			indent = string(second[:width])
		}
	}
	var out bytes.Buffer
	_ = json.Indent(&out, encode(content), "", indent) // encode gives valid JSON
	text := append(out.Bytes(), '\n')
	if bytes.Contains(d.source, []byte("\r\n")) {
		text = bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))
	}
	return slices.Concat(d.source[:len(d.source)-len(d.json())], text)
}
