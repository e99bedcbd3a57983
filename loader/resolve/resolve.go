// Package resolve finds the file that a require or an import stands for, as Node does.
// It knows no JavaScript.
package resolve

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"nodeglass/loader/trace"
	"nodeglass/vfs"
)

// Resolver resolves for one process, and remembers each package.json that it has read.
type Resolver struct {
	Files *vfs.View
	// IsBuiltin reports whether a specifier names a built-in module.
	IsBuiltin func(specifier string) bool
	// Warn emits a deprecation warning.
	Warn func(code, message string)
	// Observe, if set, is told of each path probed and each package.json field that decides.
	Observe func(trace.Event)

	packages map[string]*Package // by folder
	scopes   map[string]*Package // the nearest package.json, by folder
}

// Request is what is asked for, and how.
type Request struct {
	Specifier string
	// Parent is the file that asks, or a folder with a trailing slash. It may be empty.
	Parent string
	// Conditions select among "exports" and "imports" targets. "default" always matches.
	Conditions []string
	// KeepSymlinks leaves the result as it was found, instead of giving its real path.
	KeepSymlinks bool
}

// Error is a failure, as Node reports it.
type Error struct {
	TypeError     bool // its class, unless it is a plain Error
	Plain         bool // Node words it without its code
	Code, Message string
	// Properties are further properties of the error: name, value, name, value.
	Properties []string
}

func (e *Error) Error() string { return e.Message }

func failure(code, format string, args ...any) *Error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

func (e *Error) asTypeError() *Error {
	e.TypeError = true
	return e
}

func (e *Error) asPlain() *Error {
	e.Plain = true
	return e
}

func (e *Error) with(properties ...string) *Error {
	e.Properties = properties
	return e
}

func (q Request) importedFrom() string {
	if q.Parent == "" {
		return ""
	}
	return " imported from " + q.Parent
}

func (q Request) invalidSpecifier(specifier, why string) *Error {
	return failure("ERR_INVALID_MODULE_SPECIFIER", `Invalid module "%s" %s%s`, specifier, why, q.importedFrom()).asTypeError()
}

// found is what a path turns out to be.
type found string

const (
	file      found = "file"
	directory found = "directory"
	missing   found = "missing"
)

// probe looks at a path. purpose completes "Trying…" in a trace.
func (r *Resolver) probe(name, purpose string) found {
	outcome := file
	if stat, err := r.Files.Stat(name); err != nil {
		outcome = missing
	} else if stat.IsDir() {
		outcome = directory
	}
	r.observe(trace.Event{Type: trace.Probe, Path: name, Outcome: string(outcome), Text: purpose})
	return outcome
}

func (r *Resolver) decidedBy(pkg *Package, field, value string) {
	r.observe(trace.Event{Type: trace.Field, Path: pkg.Path, Name: field, Text: value})
}

func (r *Resolver) observe(event trace.Event) {
	if r.Observe != nil {
		r.Observe(event)
	}
}

// identity returns the name that an existing file is known by.
func (r *Resolver) identity(q Request, name string) string {
	if !q.KeepSymlinks {
		if target, err := r.Files.Realpath(name); err == nil {
			return target
		}
	}
	return path.Clean(name)
}

// Absolute joins the parts from the last absolute one on, or else onto the working directory.
func (r *Resolver) Absolute(parts ...string) string {
	for i, part := range slices.Backward(parts) {
		if path.IsAbs(part) {
			return path.Join(parts[i:]...)
		}
	}
	return path.Join(r.Files.Cwd(), path.Join(parts...))
}

// IsRelative reports whether a specifier is ".", ".." or starts with either and a slash.
func IsRelative(specifier string) bool {
	first, _, _ := strings.Cut(specifier, "/")
	return first == "." || first == ".."
}

// Dir is Node's path.dirname, which unlike Go's does not clean what it returns.
func Dir(name string) string {
	switch slash := strings.LastIndexByte(strings.TrimRight(name, "/"), '/'); {
	case slash > 0:
		return name[:slash]
	case path.IsAbs(name):
		return "/"
	}
	return "."
}

// NodeModulePaths lists the node_modules folders that code in dir can use, nearest first.
func NodeModulePaths(dir string) []string {
	var paths []string
	for ; dir != Dir(dir); dir = Dir(dir) {
		if path.Base(dir) != "node_modules" {
			paths = append(paths, dir+"/node_modules")
		}
	}
	return append(paths, "/node_modules")
}
