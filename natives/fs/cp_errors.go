package fs

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

// refuse returns one of two errors, because Node words the refusals of cpSync and cp differently.
func (c *copier) refuse(syncMessage string, async *goja.Object) error {
	if c.form == syncForm {
		return thrown{c.bindingError(realm.Error, realm.Get(async, "code").String(), syncMessage)}
	}
	return thrown{async}
}

func (c *copier) invalidCopy(message, path string) *goja.Object {
	return c.pathError("ERR_FS_CP_EINVAL", "Invalid src or dest", vfs.EINVAL, message, "cp", path)
}

func withSlash(dir string) string { return strings.TrimSuffix(dir, "/") + "/" }

func (c *copier) sameFile(to string) error {
	const message = "src and dest cannot be the same"
	return c.refuse(message+" "+to, c.invalidCopy(message, to))
}

func (c *copier) intoItself(from, to string) error {
	const where = " to a subdirectory of self "
	return c.refuse("Cannot copy "+withSlash(from)+where+to, c.invalidCopy("cannot copy "+from+where+to, to))
}

func (c *copier) notRecursive(from string) error {
	return c.refuse("Recursive option not enabled, cannot copy a directory: "+withSlash(from),
		c.pathError("ERR_FS_EISDIR", "Path is a directory", vfs.EISDIR, from+" is a directory (not copied)", "cp", from))
}

func (c *copier) isSocket(to string) error {
	const summary = "Cannot copy a socket file"
	return c.refuse(summary+": "+to, c.pathError("ERR_FS_CP_SOCKET", summary, vfs.EINVAL, "cannot copy a socket file: "+to, "cp", to))
}

func (c *copier) typesDiffer(from, to string, fromDirectory bool) error {
	code, errno, source, target := "ERR_FS_CP_NON_DIR_TO_DIR", vfs.ENOTDIR, "non-directory", "directory"
	if fromDirectory {
		code, errno, source, target = "ERR_FS_CP_DIR_TO_NON_DIR", vfs.EISDIR, target, source
	}
	detail := "overwrite " + target + " " + to + " with " + source + " " + from
	summary := "Cannot overwrite " + target + " with " + source
	return c.refuse("Cannot "+detail, c.pathError(code, summary, errno, "cannot "+detail, "cp", to))
}
