package shell

import (
	"errors"
	"path"
	"strconv"
	"strings"
	"time"

	"nodeglass/vfs"
)

func mkdir(p *Process, flags options, dirs []string) int {
	if flags.has('p') {
		return p.each(dirs, p.Files.MkdirAll)
	}
	return p.each(dirs, func(dir string) error { return p.Files.Mkdir(dir, 0o777) })
}

func rmdir(p *Process, _ options, dirs []string) int { return p.each(dirs, p.Files.Rmdir) }

func rm(p *Process, flags options, files []string) int {
	if flags.has('f') && len(files) == 0 {
		return 0
	}
	return p.each(files, func(file string) error {
		switch _, err := p.Files.Lstat(file); {
		case errors.Is(err, vfs.ENOENT) && flags.has('f'):
			return nil
		case err != nil || !flags.has('r', 'R'):
			return p.Files.Unlink(file)
		}
		if name := path.Base(file); name == "/" || name == "." || name == ".." {
			return errors.New("refusing to remove '/', '.' or '..'")
		}
		return p.Files.RemoveAll(file)
	})
}

func touch(p *Process, _ options, files []string) int {
	return p.each(files, func(file string) error {
		now := time.Now()
		if err := p.Files.Set(file, vfs.Times(now, now)); !errors.Is(err, vfs.ENOENT) {
			return err
		}
		return p.Files.WriteFile(file, nil)
	})
}

func realpath(p *Process, _ options, files []string) int {
	return p.each(files, func(file string) error {
		resolved, err := p.Files.Realpath(file)
		if err != nil {
			return err
		}
		return p.print(resolved + "\n")
	})
}

// eachPair does something for each source and the name that it gets under the last operand.
func (p *Process) eachPair(operands []string, do func(source, target string) error) int {
	if len(operands) < 2 {
		return p.complain("missing operand")
	}
	sources, target := operands[:len(operands)-1], operands[len(operands)-1]
	if stat, err := p.Files.Stat(target); err == nil && stat.IsDir() {
		return p.each(sources, func(source string) error { return do(source, target+"/"+path.Base(source)) })
	}
	if len(sources) > 1 {
		return p.Fail(target, vfs.ENOTDIR)
	}
	return p.each(sources, func(source string) error { return do(source, target) })
}

func mv(p *Process, _ options, operands []string) int { return p.eachPair(operands, p.Files.Rename) }

func ln(p *Process, flags options, operands []string) int {
	return p.eachPair(operands, func(source, name string) error {
		if flags.has('f') && !p.sameFile(source, name) {
			_ = p.Files.Unlink(name) // whatever stays in the way is reported below
		}
		if flags.has('s') {
			return p.Files.Symlink(source, name)
		}
		return p.Files.Link(source, name)
	})
}

func (p *Process) sameFile(a, b string) bool {
	first, err1 := p.Files.Stat(a)
	second, err2 := p.Files.Lstat(b)
	return err1 == nil && err2 == nil && first.Ino == second.Ino
}

func cp(p *Process, flags options, operands []string) int {
	return p.eachPair(operands, func(source, target string) error {
		stat, err := p.Files.Stat(source)
		switch {
		case err != nil:
			return err
		case p.sameFile(source, target):
			return errors.New("the source and the target are the same file")
		case stat.IsDir() && !flags.has('r', 'R'):
			return errors.New("is a directory (use -r)")
		case stat.IsDir() && p.isInside(target, source):
			return errors.New("cannot copy a directory into itself")
		}
		return p.copy(source, target, stat.Mode)
	})
}

func (p *Process) isInside(file, dir string) bool {
	parent, _ := p.Files.Realpath(path.Dir(strings.TrimRight(file, "/")))
	root, _ := p.Files.Realpath(dir)
	return strings.HasPrefix(parent+"/", strings.TrimSuffix(root, "/")+"/")
}

func (p *Process) copy(source, target string, mode vfs.Mode) error {
	if err := errors.Join(p.Yield(), p.Err()); err != nil {
		return err
	}
	switch {
	case mode.IsSymlink():
		link, err := p.Files.Readlink(source)
		if err != nil {
			return err
		}
		_ = p.Files.Unlink(target) // whatever stays in the way is reported below
		return p.Files.Symlink(link, target)
	case mode.IsDir():
		return p.copyDir(source, target)
	}
	data, err := p.Files.ReadFile(source)
	if err != nil {
		return err
	}
	return p.Files.ReplaceFile(target, data, 0, mode.Perm())
}

func (p *Process) copyDir(source, target string) error {
	entries, err := p.Files.ReadDir(source)
	if err != nil {
		return err
	}
	if err := p.Files.MkdirAll(target); err != nil {
		return err
	}
	for _, entry := range entries {
		if err := p.copy(source+"/"+entry.Name, target+"/"+entry.Name, entry.Mode); err != nil {
			return err
		}
	}
	return nil
}

func chmod(p *Process) int {
	if len(p.Args) < 3 {
		return p.complain("missing operand")
	}
	if _, ok := changeMode(0, p.Args[1]); !ok {
		return p.complain("invalid mode: '%s'", p.Args[1])
	}
	return p.each(p.Args[2:], func(file string) error {
		stat, err := p.Files.Stat(file)
		if err != nil {
			return err
		}
		perm, _ := changeMode(stat.Perm(), p.Args[1])
		return p.Files.Set(file, vfs.Permissions(perm))
	})
}

var (
	classBits  = map[rune]int{'u': 0o700, 'g': 0o070, 'o': 0o007, 'a': 0o777}
	accessBits = map[rune]int{'r': 0o444, 'w': 0o222, 'x': 0o111}
)

// changeMode applies a mode such as "755" or "u+x,go-w" to perm.
func changeMode(perm int, mode string) (changed int, ok bool) {
	if octal, err := strconv.ParseUint(mode, 8, 12); err == nil {
		return int(octal), true
	}
	for clause := range strings.SplitSeq(mode, ",") {
		at := strings.IndexAny(clause, "+-=")
		if at < 0 || strings.Trim(clause[:at], "ugoa") != "" || strings.Trim(clause[at+1:], "rwx") != "" {
			return 0, false
		}
		classes := 0o755 // what the usual umask leaves
		if at > 0 {
			classes = bitsOf(clause[:at], classBits)
		}
		bits := classes & bitsOf(clause[at+1:], accessBits)
		switch clause[at] {
		case '+':
			perm |= bits
		case '-':
			perm &^= bits
		default:
			perm = perm&^classes | bits
		}
	}
	return perm, true
}

func bitsOf(letters string, table map[rune]int) (bits int) {
	for _, letter := range letters {
		bits |= table[letter]
	}
	return bits
}
