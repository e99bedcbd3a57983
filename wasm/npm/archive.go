package npm

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"path"
	"slices"
	"strings"
)

// packedFile is a file of a package. Its content is valid only while it is being visited.
type packedFile struct {
	name       string // relative, and free of ".."
	content    []byte
	executable bool
}

// eachFile downloads a package and visits its regular files. As in npm, links are left out.
func (s *session) eachFile(ctx context.Context, m *manifest, visit func(packedFile) error) error {
	archive, err := s.Registry.tarball(ctx, m)
	if err != nil {
		return err
	}
	damaged := func(cause error) error { return fail("EBADARCHIVE", "The archive of %s is damaged: %v", m, cause) }
	inflated, err := gzip.NewReader(bytes.NewReader(archive))
	if err != nil {
		return damaged(err)
	}
	limits := s.Registry.Limits
	budget := &io.LimitedReader{R: inflated, N: limits.PackageBytes}
	entries := tar.NewReader(budget)
	var content []byte
	for count, size := 0, int64(0); ctx.Err() == nil; count++ {
		header, err := entries.Next()
		switch {
		case budget.N <= 0 || header != nil && header.Size > limits.PackageBytes-size:
			return fail("ETOOLARGE", "%s unpacks to more than the limit of %d bytes (packageBytes).", m, limits.PackageBytes)
		case header != nil && count >= limits.PackageFiles:
			return fail("ETOOLARGE", "%s unpacks to more than the limit of %d files (packageFiles).", m, limits.PackageFiles)
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return damaged(err)
		case path.IsAbs(header.Name) || slices.Contains(strings.Split(header.Name, "/"), ".."):
			return fail("EBADARCHIVE", "The archive of %s tries to write outside its folder: %s", m, header.Name)
		}
		size += header.Size
		// The top folder is usually "package", but may have any name.
		_, name, inTopFolder := strings.Cut(path.Clean(header.Name), "/")
		if header.Typeflag != tar.TypeReg || !inTopFolder {
			continue
		}
		content = slices.Grow(content[:0], int(header.Size))[:header.Size]
		if _, err := io.ReadFull(entries, content); err != nil && budget.N > 0 {
			return damaged(err)
		}
		if err := visit(packedFile{name, content, header.Mode&0o111 != 0}); err != nil {
			return err
		}
	}
	return ctx.Err()
}

// unpack writes a package into the new folder dir.
func (s *session) unpack(ctx context.Context, m *manifest, dir string) error {
	commands := map[string]bool{}
	for command := range m.fields.child("bin") {
		commands[m.fields.child("bin").text(command)] = true
	}
	if err := s.View.MkdirAll(dir); err != nil {
		return fileError(err, "unpack", m.String())
	}
	return s.eachFile(ctx, m, func(file packedFile) error {
		perm := 0o666
		if file.executable || commands[file.name] {
			perm = 0o777
		}
		if commands[file.name] && bytes.HasPrefix(file.content, []byte("#!")) {
			first, rest, _ := bytes.Cut(file.content, []byte("\n"))
			file.content = slices.Concat(bytes.TrimSuffix(first, []byte("\r")), []byte("\n"), rest)
		}
		target := path.Join(dir, file.name)
		// npm renames this file, unless the new name is taken.
		if path.Base(target) == ".gitignore" {
			if target = path.Join(path.Dir(target), ".npmignore"); s.exists(target) {
				return nil
			}
		}
		err := s.View.MkdirAll(path.Dir(target))
		if err == nil {
			err = s.View.ReplaceFile(target, file.content, 0, perm)
		}
		return fileError(err, "unpack", m.String())
	})
}
