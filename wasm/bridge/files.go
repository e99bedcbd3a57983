package bridge

import (
	"nodeglass/vfs"
)

type fileStat struct {
	Type    string  `json:"type"`
	Size    int64   `json:"size"`
	Mode    int     `json:"mode"`
	MtimeMs float64 `json:"mtimeMs"`
}

// callFiles serves box.fs.
func callFiles(files *vfs.View, call *incoming) (reply outgoing, err error) {
	switch call.Op {
	case "readFile":
		reply.payload, err = files.ReadFile(call.Path)
	case "writeFile":
		err = files.WriteFile(call.Path, call.payload)
	case "readdir":
		reply.Value, err = listNames(files, call.Path)
	case "stat":
		reply.Value, err = describe(files.Stat(call.Path))
	case "lstat":
		reply.Value, err = describe(files.Lstat(call.Path))
	case "readlink":
		reply.Value, err = files.Readlink(call.Path)
	case "mkdir":
		if call.Recursive {
			return reply, files.MkdirAll(call.Path)
		}
		err = files.Mkdir(call.Path, 0o777)
	case "rm":
		err = remove(files, call.Path, call.Recursive, call.Force)
	case "rename":
		err = files.Rename(call.Path, call.Target)
	case "symlink":
		err = files.Symlink(call.Target, call.Path)
	case "chmod":
		err = files.Set(call.Path, vfs.Permissions(call.Mode&0o7777))
	case "readTree":
		tree := newArchive(files, 0)
		err = tree.addBelow(call.Path, "")
		reply.Entries, reply.contents = tree.entries, tree.data
	case "writeTree":
		err = writeTree(files, call.Path, entriesOf(call))
	}
	return reply, err
}

func listNames(files *vfs.View, dir string) ([]string, error) {
	entries, err := files.ReadDir(dir)
	names := make([]string, len(entries))
	for i, entry := range entries {
		names[i] = entry.Name
	}
	return names, err
}

func describe(stat vfs.Stat, err error) (fileStat, error) {
	return fileStat{typeOf(stat.Mode), stat.Size, stat.Perm(), milliseconds(stat.Mtime)}, err
}
