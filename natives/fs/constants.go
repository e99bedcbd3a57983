package fs

import (
	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/natives/os"
	"nodeglass/vfs"
)

var constants = []os.Constant{
	{Name: "UV_FS_SYMLINK_DIR", Value: 1},
	{Name: "UV_FS_SYMLINK_JUNCTION", Value: 2},
	{Name: "O_RDONLY", Value: vfs.O_RDONLY},
	{Name: "O_WRONLY", Value: vfs.O_WRONLY},
	{Name: "O_RDWR", Value: vfs.O_RDWR},
	{Name: "UV_DIRENT_UNKNOWN", Value: 0},
	{Name: "UV_DIRENT_FILE", Value: 1},
	{Name: "UV_DIRENT_DIR", Value: 2},
	{Name: "UV_DIRENT_LINK", Value: 3},
	{Name: "UV_DIRENT_FIFO", Value: 4},
	{Name: "UV_DIRENT_SOCKET", Value: 5},
	{Name: "UV_DIRENT_CHAR", Value: 6},
	{Name: "UV_DIRENT_BLOCK", Value: 7},
	{Name: "S_IFMT", Value: vfs.S_IFMT},
	{Name: "S_IFREG", Value: vfs.S_IFREG},
	{Name: "S_IFDIR", Value: vfs.S_IFDIR},
	{Name: "S_IFCHR", Value: vfs.S_IFCHR},
	{Name: "S_IFBLK", Value: vfs.S_IFBLK},
	{Name: "S_IFIFO", Value: vfs.S_IFIFO},
	{Name: "S_IFLNK", Value: vfs.S_IFLNK},
	{Name: "S_IFSOCK", Value: vfs.S_IFSOCK},
	{Name: "O_CREAT", Value: vfs.O_CREAT},
	{Name: "O_EXCL", Value: vfs.O_EXCL},
	{Name: "UV_FS_O_FILEMAP", Value: 0},
	{Name: "O_NOCTTY", Value: 0o400},
	{Name: "O_TRUNC", Value: vfs.O_TRUNC},
	{Name: "O_APPEND", Value: vfs.O_APPEND},
	{Name: "O_DIRECTORY", Value: vfs.O_DIRECTORY},
	{Name: "O_NOATIME", Value: 0o1000000},
	{Name: "O_NOFOLLOW", Value: vfs.O_NOFOLLOW},
	{Name: "O_SYNC", Value: oSync},
	{Name: "O_DSYNC", Value: 0o10000},
	{Name: "O_DIRECT", Value: 0o40000},
	{Name: "O_NONBLOCK", Value: 0o4000},
	{Name: "S_IRWXU", Value: 0o700},
	{Name: "S_IRUSR", Value: 0o400},
	{Name: "S_IWUSR", Value: 0o200},
	{Name: "S_IXUSR", Value: 0o100},
	{Name: "S_IRWXG", Value: 0o70},
	{Name: "S_IRGRP", Value: 0o40},
	{Name: "S_IWGRP", Value: 0o20},
	{Name: "S_IXGRP", Value: 0o10},
	{Name: "S_IRWXO", Value: 0o7},
	{Name: "S_IROTH", Value: 0o4},
	{Name: "S_IWOTH", Value: 0o2},
	{Name: "S_IXOTH", Value: 0o1},
	{Name: "F_OK", Value: vfs.F_OK},
	{Name: "R_OK", Value: vfs.R_OK},
	{Name: "W_OK", Value: vfs.W_OK},
	{Name: "X_OK", Value: vfs.X_OK},
	{Name: "UV_FS_COPYFILE_EXCL", Value: 1},
	{Name: "COPYFILE_EXCL", Value: 1},
	{Name: "UV_FS_COPYFILE_FICLONE", Value: 2},
	{Name: "COPYFILE_FICLONE", Value: 2},
	{Name: "UV_FS_COPYFILE_FICLONE_FORCE", Value: 4},
	{Name: "COPYFILE_FICLONE_FORCE", Value: 4},
}

func (m *module) constantsObject() *goja.Object {
	if m.constants == nil {
		m.constants = os.ConstantsObject(m.Process, constants)
	}
	return m.constants
}

// allConstants is node:constants, which holds those of os and fs side by side.
func (m *module) allConstants() *goja.Object {
	system := realm.Get(m.Builtin("os"), "constants")
	all := m.Invoke(m.Intrinsic("Object"), "assign", m.NewObject(), realm.Get(system, "dlopen"), realm.Get(system, "errno"),
		realm.Get(system, "priority"), realm.Get(system, "signals"), m.constantsObject())
	return m.Freeze(all.(*goja.Object))
}
