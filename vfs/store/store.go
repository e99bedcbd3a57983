// Package store keeps file contents in memory, as hackpadfs's keyvalue FS over an index of records.
//
// It is one flat folder, because vfs names each file by its inode number. It is not safe for concurrent use.
package store

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"
	"unsafe"

	"github.com/hack-pad/hackpadfs"
	"github.com/hack-pad/hackpadfs/keyvalue"
	"github.com/hack-pad/hackpadfs/keyvalue/blob"
)

// FS is keyvalue.FS with direct forms of the operations on whole files, which need no handle or transaction.
type FS struct {
	*keyvalue.FS
	index index
}

// New returns an empty store.
func New() *FS {
	records := index{}
	// NewFS fails only when its store does, and an index never does.
	files, _ := keyvalue.NewFS(records)
	return &FS{FS: files, index: records}
}

// ReadFile implements hackpadfs.ReadFileFS.
func (s *FS) ReadFile(name string) ([]byte, error) {
	file, ok := s.index[name]
	if !ok {
		return nil, &hackpadfs.PathError{Op: "open", Path: name, Err: hackpadfs.ErrNotExist}
	}
	return bytes.Clone(file.data), nil
}

// ReadText returns a file's own bytes, which are copied if the file is then changed in place.
func (s *FS) ReadText(name string) (text string, found bool) {
	file, found := s.index[name]
	if !found {
		return "", false
	}
	file.isLent = true
	return unsafe.String(unsafe.SliceData(file.data), len(file.data)), true
}

// WriteFile implements hackpadfs.WriteFileFS.
func (s *FS) WriteFile(name string, data []byte, _ hackpadfs.FileMode) error {
	s.index[name] = &record{data: bytes.Clone(data)}
	return nil
}

// Remove implements hackpadfs.RemoveFS.
func (s *FS) Remove(name string) error {
	if s.index[name] == nil {
		return &hackpadfs.PathError{Op: "remove", Path: name, Err: hackpadfs.ErrNotExist}
	}
	delete(s.index, name)
	return nil
}

// index implements keyvalue.Store.
type index map[string]*record

func (x index) Get(_ context.Context, name string) (keyvalue.FileRecord, error) {
	if name == "." {
		names := func() ([]string, error) { return slices.Sorted(maps.Keys(x)), nil }
		return keyvalue.NewBaseFileRecord(0, time.Time{}, hackpadfs.ModeDir|0o700, nil, nil, names), nil
	}
	if file, ok := x[name]; ok {
		return file, nil
	}
	return nil, hackpadfs.ErrNotExist
}

func (x index) Set(_ context.Context, name string, source keyvalue.FileRecord) error {
	if source == nil {
		delete(x, name)
		return nil
	}
	data, err := source.Data()
	if err != nil {
		return err
	}
	file, ok := data.(*record)
	if !ok {
		file = &record{data: data.Bytes()}
	}
	x[name] = file
	return nil
}

// record is a keyvalue.FileRecord and its own blob. blob.Bytes would copy twice on each read and never give memory back.
type record struct {
	data []byte
	// isLent says that a string is made of data.
	isLent bool
}

// own makes data safe to change.
func (r *record) own() {
	if r.isLent {
		r.data, r.isLent = bytes.Clone(r.data), false
	}
}

func (r *record) Data() (blob.Blob, error)        { return r, nil }
func (r *record) ReadDirNames() ([]string, error) { return nil, hackpadfs.ErrNotDir }
func (r *record) Size() int64                     { return int64(len(r.data)) }
func (r *record) Mode() hackpadfs.FileMode        { return 0o600 }
func (r *record) ModTime() time.Time              { return time.Time{} }
func (r *record) Sys() any                        { return nil }
func (r *record) Bytes() []byte                   { return r.data }
func (r *record) Len() int                        { return len(r.data) }

func (r *record) View(start, end int64) (blob.Blob, error) {
	return &record{data: r.data[start:end]}, nil
}

func (r *record) Set(source blob.Blob, offset int64) (int, error) {
	r.own()
	return copy(r.data[offset:], source.Bytes()), nil
}

func (r *record) Grow(count int64) error {
	r.own()
	r.data = append(r.data, make([]byte, count)...)
	return nil
}

func (r *record) Truncate(size int64) error {
	r.data = r.data[:size]
	if len(r.data) < cap(r.data)/2 {
		r.data = bytes.Clone(r.data)
	}
	return nil
}
