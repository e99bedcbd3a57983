package shell

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"nodeglass/vfs"
)

// withInput opens a file, or for "-" standard input.
func (p *Process) withInput(name string, read func(input io.Reader) error) error {
	if name == "-" {
		return read(p.bind(p.Streams[0]))
	}
	file, err := p.open(name, vfs.O_RDONLY, 0, p.Streams)
	if err != nil {
		return err
	}
	defer file.Close()
	if stream, isStdio := file.(boundStream); isStdio {
		return read(stream)
	}
	return read(p.bind(file))
}

// eachInput reads each file, or standard input if there are none.
func (p *Process) eachInput(files []string, read func(name string, input io.Reader) error) int {
	if len(files) == 0 {
		files = []string{"-"}
	}
	return p.each(files, func(name string) error {
		return p.withInput(name, func(input io.Reader) error { return read(name, input) })
	})
}

// errEnough ends eachLine early.
var errEnough = errors.New("enough")

// eachLine passes each line on, with its newline if it has one.
func eachLine(input io.Reader, do func(line string) error) error {
	for lines := bufio.NewReader(input); ; {
		line, err := lines.ReadString('\n')
		if line != "" {
			err = cmp.Or(do(line), err)
		}
		if errors.Is(err, io.EOF) || errors.Is(err, errEnough) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func cat(p *Process, _ options, files []string) int {
	return p.eachInput(files, func(_ string, input io.Reader) error {
		_, err := io.Copy(p.stdout(), input)
		return err
	})
}

func tee(p *Process, flags options, files []string) (code int) {
	mode := vfs.O_TRUNC
	if flags.has('a') {
		mode = vfs.O_APPEND
	}
	outputs := []io.Writer{p.stdout()}
	for _, name := range files {
		if file, err := p.open(name, vfs.O_WRONLY|vfs.O_CREAT|mode, 0o666, p.Streams); err != nil {
			code = p.Fail(name, err)
		} else {
			defer file.Close()
			outputs = append(outputs, file)
		}
	}
	_, err := io.Copy(io.MultiWriter(outputs...), p.bind(p.Streams[0]))
	return cmp.Or(p.finish(err), code)
}

// eachExcerpt is what head and tail share: a count, and headings between several files.
func (p *Process) eachExcerpt(countText string, files []string, excerpt func(count int, input io.Reader) error) int {
	count, err := strconv.Atoi(countText)
	if err != nil || count < 0 {
		return p.complain("invalid number: '%s'", countText)
	}
	separator := ""
	return p.eachInput(files, func(name string, input io.Reader) error {
		if len(files) > 1 {
			fmt.Fprintf(p.stdout(), "%s==> %s <==\n", separator, name)
			separator = "\n"
		}
		return excerpt(count, input)
	})
}

func head(p *Process, flags options, files []string) int {
	return p.eachExcerpt(flags.value('c', flags.value('n', "10")), files, func(count int, input io.Reader) error {
		if flags.has('c') || count == 0 {
			_, err := io.Copy(p.stdout(), io.LimitReader(input, int64(count)))
			return err
		}
		return eachLine(input, func(line string) error {
			err := p.print(line)
			if count--; err == nil && count == 0 {
				return errEnough
			}
			return err
		})
	})
}

func tail(p *Process, flags options, files []string) int {
	fromStart := strings.HasPrefix(flags.value('n', ""), "+")
	return p.eachExcerpt(flags.value('n', "10"), files, func(count int, input io.Reader) error {
		var kept []string
		number := 0
		err := eachLine(input, func(line string) error {
			number++
			if kept = append(kept, line); fromStart && number < count || !fromStart && len(kept) > count {
				kept = kept[1:]
			}
			return nil
		})
		return cmp.Or(err, p.print(strings.Join(kept, "")))
	})
}

func sortLines(p *Process, flags options, files []string) int {
	var lines []string
	code := p.eachInput(files, func(_ string, input io.Reader) error {
		return eachLine(input, func(line string) error {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
			return nil
		})
	})
	byKey := strings.Compare
	if flags.has('n') {
		byKey = func(a, b string) int { return cmp.Compare(leadingNumber(a), leadingNumber(b)) }
	}
	if flags.has('u') { // of lines with the same key, the first stays
		slices.SortStableFunc(lines, byKey)
		lines = slices.CompactFunc(lines, func(a, b string) bool { return byKey(a, b) == 0 })
	} else {
		slices.SortFunc(lines, func(a, b string) int { return cmp.Or(byKey(a, b), strings.Compare(a, b)) })
	}
	if flags.has('r') {
		slices.Reverse(lines)
	}
	return cmp.Or(code, p.finish(p.print(strings.Join(append(lines, ""), "\n"))))
}

func leadingNumber(line string) float64 {
	line = strings.TrimLeft(line, " \t")
	number, _ := strconv.ParseFloat(strings.TrimSuffix(line, strings.TrimLeft(line, "-.0123456789")), 64)
	return number // zero if there is none
}

func wc(p *Process, flags options, files []string) int {
	show := func(counts map[byte]int, name string) error {
		var fields []string
		for _, letter := range []byte("lwc") {
			if flags.has(letter) || len(flags) == 0 {
				fields = append(fields, strconv.Itoa(counts[letter]))
			}
		}
		if len(files) > 0 {
			fields = append(fields, name)
		}
		return p.print(strings.Join(fields, " ") + "\n")
	}
	total := map[byte]int{}
	code := p.eachInput(files, func(name string, input io.Reader) error {
		var lines, words, size int
		err := eachLine(input, func(line string) error {
			lines, words, size = lines+strings.Count(line, "\n"), words+len(strings.Fields(line)), size+len(line)
			return nil
		})
		counts := map[byte]int{'l': lines, 'w': words, 'c': size}
		for letter, count := range counts {
			total[letter] += count
		}
		if err != nil {
			return err
		}
		return show(counts, name)
	})
	if len(files) > 1 {
		return cmp.Or(code, p.finish(show(total, "total")))
	}
	return code
}

func seq(p *Process) int {
	var numbers []int
	for _, arg := range p.Args[1:] {
		number, err := strconv.Atoi(arg)
		if err != nil {
			return p.complain("invalid integer: '%s'", arg)
		}
		numbers = append(numbers, number)
	}
	if len(numbers) == 1 {
		numbers = slices.Insert(numbers, 0, 1)
	}
	if len(numbers) == 2 {
		numbers = slices.Insert(numbers, 1, 1)
	}
	if len(numbers) != 3 || numbers[1] == 0 {
		return p.complain("usage: seq [first [step]] last")
	}
	out := bufio.NewWriter(p.stdout())
	for n, step, last := numbers[0], numbers[1], numbers[2]; step > 0 && n <= last || step < 0 && n >= last; n += step {
		if _, err := out.WriteString(strconv.Itoa(n) + "\n"); err != nil {
			break // Flush reports it
		}
	}
	return p.finish(out.Flush())
}
