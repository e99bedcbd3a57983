package shell

import (
	"fmt"
	"io/fs"
	"strings"
	"unicode"

	"nodeglass/natives/util/ansi"
	"nodeglass/vfs"
)

type listedFile struct {
	name, path string
	stat       vfs.Stat
}

type lister struct {
	*Process
	flags   options
	printed bool
}

func ls(p *Process, flags options, operands []string) int {
	if len(operands) == 0 {
		operands = []string{"."}
	}
	var files []listedFile
	var dirs []string
	code := p.each(operands, func(operand string) error {
		stat, err := p.Files.Lstat(operand)
		if err != nil {
			return err
		}
		followed, err := p.Files.Stat(operand)
		if err == nil && followed.IsDir() && !flags.has('d') && (stat.IsDir() || !flags.has('l')) {
			dirs = append(dirs, operand)
		} else {
			files = append(files, listedFile{operand, operand, stat})
		}
		return nil
	})
	l := &lister{Process: p, flags: flags, printed: len(files) > 0}
	code |= p.finish(p.print(l.format(files)))
	if len(dirs) > 0 {
		code |= p.each(dirs, func(dir string) error { return l.listDir(dir, len(operands) > 1 || flags.has('R')) })
	}
	return 2 * min(code, 1)
}

func (l *lister) listDir(dir string, withHeading bool) error {
	entries, err := l.Files.ReadDir(dir)
	if err != nil {
		return err
	}
	if l.flags.has('a') {
		entries = append([]vfs.DirEntry{{Name: "."}, {Name: ".."}}, entries...)
	}
	var files []listedFile
	var subdirs []string
	for _, entry := range entries {
		file := strings.TrimSuffix(dir, "/") + "/" + entry.Name
		if stat, err := l.Files.Lstat(file); err == nil && (entry.Name[0] != '.' || l.flags.has('a', 'A')) {
			files = append(files, listedFile{entry.Name, file, stat})
			if entry.IsDir() && l.flags.has('R') {
				subdirs = append(subdirs, file)
			}
		}
	}
	text := l.format(files)
	if withHeading {
		text = l.printable(dir) + ":\n" + text
	}
	if l.printed {
		text = "\n" + text
	}
	l.printed = true
	err = l.print(text)
	for i := 0; i < len(subdirs) && err == nil; i++ {
		err = l.listDir(subdirs[i], true)
	}
	return err
}

func (l *lister) format(files []listedFile) string {
	var cells []string
	for _, file := range files {
		if l.flags.has('l') {
			cells = append(cells, l.details(file))
		} else {
			cells = append(cells, l.label(file))
		}
	}
	width := 0
	if terminal := l.terminal(); terminal != nil && !l.flags.has('l', '1') {
		width, _ = terminal.Size()
	}
	return inColumns(cells, width)
}

func (l *lister) details(file listedFile) string {
	kind, suffix := "c", ""
	switch stat := file.stat; {
	case stat.IsFile():
		kind = "-"
	case stat.IsDir():
		kind = "d"
	case stat.IsSymlink():
		target, _ := l.Files.Readlink(file.path)
		kind, suffix = "l", " -> "+l.printable(target)
	}
	owner := "user user"
	if file.stat.UID == 0 {
		owner = "root root"
	}
	permissions := (fs.FileMode(file.stat.Perm()) & fs.ModePerm).String()[1:]
	return fmt.Sprintf("%s%s %2d %s %8d %s %s%s", kind, permissions, file.stat.Nlink, owner, file.stat.Size,
		file.stat.Mtime.Format("Jan _2 15:04"), l.label(file), suffix)
}

func (l *lister) label(file listedFile) string {
	colour, mark := "", ""
	switch stat := file.stat; {
	case stat.IsDir():
		colour, mark = "34", "/"
	case stat.IsSymlink():
		colour, mark = "36", "@"
	case stat.Perm()&0o111 != 0:
		colour, mark = "32", "*"
	}
	label := l.printable(file.name)
	if colour != "" && l.terminal() != nil {
		label = "\x1b[1;" + colour + "m" + label + "\x1b[0m"
	}
	if l.flags.has('F') {
		label += mark
	}
	return label
}

// printable keeps a name from giving orders to the terminal.
func (l *lister) printable(name string) string {
	if l.terminal() == nil {
		return name
	}
	return strings.Map(func(character rune) rune {
		if unicode.IsControl(character) {
			return '?'
		}
		return character
	}, name)
}

// inColumns lays cells out downwards, in as many equal columns as fit in width, or in one.
func inColumns(cells []string, width int) string {
	const gap = 2
	cellWidth := gap
	for _, cell := range cells {
		cellWidth = max(cellWidth, ansi.Width(cell)+gap)
	}
	columns := max(1, width/cellWidth)
	rows := (len(cells) + columns - 1) / columns
	var text strings.Builder
	for row := range rows {
		for i := row; i < len(cells); i += rows {
			text.WriteString(cells[i])
			if i+rows < len(cells) {
				text.WriteString(strings.Repeat(" ", cellWidth-ansi.Width(cells[i])))
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}
