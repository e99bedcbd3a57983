package shell

// How the interpreter reaches the sandbox's files.

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"mvdan.cc/sh/v3/interp"

	"nodeglass/natives/childprocess/proc"
	"nodeglass/vfs"
)

// contain is deferred by each handler. Pipelines and background jobs call them on goroutines of the interpreter's,
// where a panic would end the whole sandbox.
func contain(ctx context.Context, err *error) {
	if cause := recover(); cause != nil {
		lineOf(ctx).Crash(cause)
		*err = vfs.ECANCELED
	}
}

// oneLineOfInput is a file that holds the next line of the shell's own standard input. It is for `read`.
const oneLineOfInput = "/dev/stdin/line"

// absolute does not clean the path, since ".." after a symbolic link is for the file system to resolve.
func absolute(ctx context.Context, name string) string {
	if name == "" || path.IsAbs(name) {
		return name
	}
	return interp.HandlerCtx(ctx).Dir + "/" + name
}

var openFlags = map[int]int{
	os.O_WRONLY: vfs.O_WRONLY, os.O_RDWR: vfs.O_RDWR, os.O_APPEND: vfs.O_APPEND,
	os.O_CREATE: vfs.O_CREAT, os.O_EXCL: vfs.O_EXCL, os.O_TRUNC: vfs.O_TRUNC,
}

func openFile(ctx context.Context, name string, hostFlags int, perm os.FileMode) (_ io.ReadWriteCloser, err error) {
	defer contain(ctx, &err)
	l, hc := lineOf(ctx), interp.HandlerCtx(ctx)
	if name == oneLineOfInput {
		return &lineReader{boundStream: l.bind(inputOf(ctx))}, nil
	}
	flags := 0
	for hostFlag, flag := range openFlags {
		if hostFlags&hostFlag != 0 {
			flags |= flag
		}
	}
	streams := [3]proc.Stream{inputOf(ctx), plainStream(hc.Stdout), plainStream(hc.Stderr)}
	file, err := l.open(absolute(ctx, name), flags, int(perm), streams)
	if err != nil {
		return nil, &os.PathError{Op: "sh:", Path: name, Err: errors.New(describe(err))}
	}
	return file, nil
}

func plainStream(writer io.Writer) proc.Stream {
	switch own := writer.(type) {
	case shellOutput:
		return own.stream
	case boundStream:
		return own.stream
	}
	return proc.Immediate{Writer: writer}
}

// lineReader ends after the first line, and takes no more than that from its stream.
type lineReader struct {
	boundStream
	ended bool
}

func (r *lineReader) Read(into []byte) (int, error) {
	if r.ended {
		return 0, io.EOF
	}
	n, err := r.boundStream.Read(into[:min(len(into), 1)])
	r.ended = n == 1 && into[0] == '\n'
	return n, err
}

func readDir(ctx context.Context, name string) (_ []fs.DirEntry, err error) {
	defer contain(ctx, &err)
	entries, err := lineOf(ctx).Files.ReadDir(absolute(ctx, name))
	list := make([]fs.DirEntry, len(entries))
	for i, entry := range entries {
		list[i] = fs.FileInfoToDirEntry(fileInfo{entry.Name, vfs.Stat{Mode: entry.Mode}})
	}
	return list, err
}

func statFile(ctx context.Context, name string, followLinks bool) (_ fs.FileInfo, err error) {
	defer contain(ctx, &err)
	if fd, isProbe := strings.CutPrefix(name, terminalProbe); isProbe && isTerminal(ctx, fd) {
		return fileInfo{}, nil
	}
	stat := lineOf(ctx).Files.Lstat
	if followLinks {
		stat = lineOf(ctx).Files.Stat
	}
	found, err := stat(name)
	if err != nil {
		return nil, err
	}
	return fileInfo{path.Base(name), found}, nil
}

func accessFile(ctx context.Context, name string, mode interp.AccessMode) (err error) {
	defer contain(ctx, &err)
	return lineOf(ctx).Files.Access(name, int(mode))
}

// fileInfo is an fs.FileInfo.
type fileInfo struct {
	name string
	stat vfs.Stat
}

func (i fileInfo) Name() string       { return i.name }
func (i fileInfo) Size() int64        { return i.stat.Size }
func (i fileInfo) ModTime() time.Time { return i.stat.Mtime }
func (i fileInfo) IsDir() bool        { return i.stat.IsDir() }
func (i fileInfo) Sys() any           { return nil }

func (i fileInfo) Mode() fs.FileMode {
	perm := fs.FileMode(i.stat.Perm()) & fs.ModePerm
	for bit, mode := range map[int]fs.FileMode{0o4000: fs.ModeSetuid, 0o2000: fs.ModeSetgid, 0o1000: fs.ModeSticky} {
		if i.stat.Perm()&bit != 0 {
			perm |= mode
		}
	}
	switch {
	case i.stat.IsFile():
		return perm
	case i.stat.IsDir():
		return perm | fs.ModeDir
	case i.stat.IsSymlink():
		return perm | fs.ModeSymlink
	}
	return perm | fs.ModeDevice | fs.ModeCharDevice
}
