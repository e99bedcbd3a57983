package net

import (
	"errors"
	"strings"

	"nodeglass/loader"
	"nodeglass/natives/net/loopback"
	"nodeglass/vfs"
)

// hasFile is false of a port, and of a name in Linux's abstract namespace.
func hasFile(address loopback.Address) bool {
	return address.Path != "" && !strings.HasPrefix(address.Path, "\x00")
}

// makeSocketFile leaves a path that is being listened on to the network, which knows whether it may be shared.
func makeSocketFile(p *loader.Process, address loopback.Address) error {
	if !hasFile(address) || networkOf(p).HasPath(address.Path) {
		return nil
	}
	err := p.Files.MakeSocket(address.Path)
	switch {
	case errors.Is(err, vfs.EEXIST):
		return vfs.EADDRINUSE
	case errors.Is(err, vfs.ENOENT):
		return vfs.EACCES // as libuv has it
	}
	return err
}

// removeSocketFile follows the last server on a path, even one that was killed.
func removeSocketFile(p *loader.Process, address loopback.Address) {
	if !hasFile(address) || networkOf(p).HasPath(address.Path) {
		return
	}
	if stat, err := p.Files.Lstat(address.Path); err == nil && stat.IsSocket() {
		_ = p.Files.Unlink(address.Path) // closing cannot fail
	}
}

func checkSocketFile(p *loader.Process, address loopback.Address) error {
	if !hasFile(address) {
		return nil
	}
	return p.Files.Access(address.Path, vfs.W_OK)
}
