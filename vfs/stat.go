package vfs

import "time"

// File types and special permission bits of Stat.Mode.
//
//nolint:staticcheck // These are the names that POSIX and Node use.
const (
	S_IFMT   = 0o170000
	S_IFSOCK = 0o140000
	S_IFLNK  = 0o120000
	S_IFREG  = 0o100000
	S_IFBLK  = 0o060000
	S_IFDIR  = 0o040000
	S_IFCHR  = 0o020000
	S_IFIFO  = 0o010000
	S_ISUID  = 0o4000
	S_ISGID  = 0o2000
	S_ISVTX  = 0o1000

	permissionBits = 0o7777
)

// BlockSize is the unit in which space is reported, and the size of a directory.
const BlockSize = 4096

// Mode is a file's type and permissions, as in st_mode.
type Mode uint32

func (m Mode) IsDir() bool     { return m&S_IFMT == S_IFDIR }
func (m Mode) IsFile() bool    { return m&S_IFMT == S_IFREG }
func (m Mode) IsSymlink() bool { return m&S_IFMT == S_IFLNK }
func (m Mode) IsSocket() bool  { return m&S_IFMT == S_IFSOCK }

// Perm returns the mode without the type.
func (m Mode) Perm() int { return int(m & permissionBits) }

// Stat describes a file.
type Stat struct {
	Mode
	Ino, Rdev                      uint64
	Nlink, UID, GID                int
	Size                           int64
	Atime, Mtime, Ctime, Birthtime time.Time
}

func (n *inode) stat() Stat {
	nlink := len(n.links)
	if n.mode.IsDir() && nlink > 0 {
		nlink = 2 + n.subdirs
	}
	return Stat{
		Mode: n.mode, Ino: n.ino, Rdev: uint64(n.device), Nlink: nlink, UID: n.uid, GID: n.gid, Size: n.size,
		Atime: n.atime.time(), Mtime: n.mtime.time(), Ctime: n.ctime.time(), Birthtime: n.birthtime.time(),
	}
}

// Stat describes the file that path leads to.
func (v *View) Stat(path string) (Stat, error) { return v.stat(path, true) }

// Lstat is Stat, but describes a symbolic link itself.
func (v *View) Lstat(path string) (Stat, error) { return v.stat(path, false) }

func (v *View) stat(path string, follow bool) (Stat, error) {
	v.fs.lock()
	defer v.fs.unlock()
	n, err := v.find(path, follow)
	if err != nil {
		return Stat{}, err
	}
	return n.stat(), nil
}
