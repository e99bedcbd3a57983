package sandbox

import (
	"bytes"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"nodeglass/loader"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/vfs"
	"nodeglass/wasm/shell"
)

// A program of ours is a real file, so that it can be found, linked to and copied. It holds this and its name.
const programMagic = "\x7fnodeglass "

const (
	binTarget       = "usr/bin" // of /bin
	nodeProgram     = "node"
	maxShebangBytes = 256
	maxShebangDepth = 4
)

var systemDirs = []string{"/usr", "/usr/bin", "/usr/local", "/usr/local/bin"}

func programPaths() []string {
	paths := []string{loader.ExecPath}
	for _, name := range shell.ProgramNames() {
		paths = append(paths, "/usr/bin/"+name)
	}
	return paths
}

func programFile(file string) []byte { return []byte(programMagic + path.Base(file) + "\n") }

func installedBytes() int64 {
	total := int64(len(binTarget))
	for _, file := range programPaths() {
		total += int64(len(programFile(file)))
	}
	return total
}

func installedCount() int {
	const otherEntries = 16 // /app, /bin, /home/user, /tmp, and /dev with its devices
	return len(programPaths()) + len(systemDirs) + otherEntries
}

func installPrograms(root *vfs.View) error {
	errs := []error{root.Symlink(binTarget, "/bin")}
	for _, dir := range systemDirs {
		errs = append(errs, root.MkdirAll(dir), root.Set(dir, vfs.Owner(0, 0)))
	}
	for _, file := range programPaths() {
		errs = append(errs, root.ReplaceFile(file, programFile(file), 0, 0o755), root.Set(file, vfs.Owner(0, 0)))
	}
	return errors.Join(errs...)
}

// resolveProgram does what execvp does. It returns the name of one of our programs, and its arguments.
func resolveProgram(files *vfs.View, command proc.Command) (name string, args []string, err error) {
	searchPath, found := proc.Getenv(command.Env, "PATH")
	if !found {
		searchPath = SystemPath
	}
	file, err := shell.LookPath(files, command.File, searchPath)
	if err != nil {
		return "", nil, err
	}
	args = command.Args
	for range maxShebangDepth {
		line, err := firstLine(files, file)
		if err != nil {
			return "", nil, err
		}
		if name, ours := strings.CutPrefix(line, programMagic); ours {
			return name, args, nil
		}
		interpreter := []string{"/bin/sh"}
		if rest, isScript := strings.CutPrefix(line, "#!"); isScript {
			interpreter = strings.SplitN(strings.TrimSpace(strings.ReplaceAll(rest, "\t", " ")), " ", 2)
		} else if strings.ContainsRune(line, 0) {
			return "", nil, vfs.ENOEXEC
		}
		args = slices.Concat(interpreter, []string{file}, args[1:])
		if file, err = shell.LookPath(files, interpreter[0], ""); err != nil {
			return "", nil, err
		}
	}
	return "", nil, vfs.ELOOP
}

func firstLine(files *vfs.View, name string) (string, error) {
	file, err := files.OpenFile(name, vfs.O_RDONLY, 0)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, maxShebangBytes))
	line, _, _ := bytes.Cut(bytes.TrimPrefix(start, []byte("\uFEFF")), []byte("\n"))
	return string(line), err
}
