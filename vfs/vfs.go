// Package vfs is a POSIX file system over hackpadfs, with Linux's results and errors.
//
// The bytes of every file live in a hackpadfs.FS, under the file's inode number. This package adds what hackpadfs
// lacks or gets wrong: names, links, descriptors, owners, times, a quota and change notification.
//
// An FS is shared; a View is one process's hold on it. Everything is safe for concurrent use, and every
// error is a bare Errno.
package vfs

import (
	"cmp"
	"sync"

	"github.com/hack-pad/hackpadfs"

	"nodeglass/vfs/store"
)

// UID and GID identify the one user that all processes run as.
const (
	UID = 1000
	GID = 1000
)

// The limits that apply when Options leaves them out.
const (
	DefaultQuota      = 512 << 20
	DefaultMaxEntries = 500_000
)

// Options configures an FS.
type Options struct {
	// Quota limits the bytes of all files together, and MaxEntries the number of names. Beyond either, ENOSPC.
	Quota      int64
	MaxEntries int

	// Storage holds the contents of files. It must start empty. The default keeps them in memory.
	Storage hackpadfs.FS

	// Lower appears at the absolute path LowerPath. It is read on demand and never written.
	// Its symbolic links are resolved inside this FS, so they lead nowhere else.
	Lower     hackpadfs.FS
	LowerPath string
}

// Usage says how full an FS is.
type Usage struct {
	Bytes, Quota        int64
	Entries, MaxEntries int
}

// FS is a tree of files. It starts with /dev and /tmp.
type FS struct {
	mu      sync.Mutex
	root    *inode
	lastIno uint64
	usage   Usage
	storage hackpadfs.FS
	texts   textStorage // the storage again, if it is one
	lower   hackpadfs.FS

	operationTime timestamp // 0 until it is needed

	watchers []*watcher
	changes  []Change // made under the lock, and not yet reported
}

// New creates a file system.
func New(options Options) *FS {
	fs := &FS{storage: options.Storage, lower: options.Lower}
	if fs.storage == nil {
		fs.storage = store.New()
	}
	fs.texts, _ = fs.storage.(textStorage)
	fs.root = fs.newInode(S_IFDIR | 0o755)
	fs.root.links = []link{{dir: fs.root}}
	fs.root.adopt("tmp", fs.newInode(S_IFDIR|S_ISVTX|0o777))
	fs.addDevices()
	if options.Lower != nil {
		fs.mountLower(options.LowerPath)
	}
	fs.usage.Quota = cmp.Or(options.Quota, DefaultQuota)
	fs.usage.MaxEntries = cmp.Or(options.MaxEntries, DefaultMaxEntries)
	return fs
}

// Usage reports the space in use and the limits.
func (fs *FS) Usage() Usage {
	fs.lock()
	defer fs.unlock()
	return fs.usage
}

func (fs *FS) lock() {
	fs.mu.Lock()
	fs.operationTime = 0
}

// unlock releases the lock and then reports changes, so that a watcher may use the file system.
func (fs *FS) unlock() {
	changes, watchers := fs.changes, fs.watchers
	fs.changes = nil
	fs.mu.Unlock()
	for _, change := range changes {
		for _, w := range watchers {
			w.report(change)
		}
	}
}

// hasRoom says whether the quota allows so many more entries and bytes.
func (fs *FS) hasRoom(entries int, bytes int64) bool {
	return entries <= fs.usage.MaxEntries-fs.usage.Entries && bytes <= fs.usage.Quota-fs.usage.Bytes
}
