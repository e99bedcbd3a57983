package shell

import (
	"cmp"
	"io"
	"regexp"
	"strconv"
	"strings"
)

type searcher struct {
	*Process
	flags     options
	pattern   *regexp.Regexp
	showNames bool
	found     bool
}

func grep(p *Process, flags options, files []string) int {
	patterns := flags['e']
	if patterns == nil {
		if len(files) == 0 {
			return 1 + p.complain("missing pattern")
		}
		patterns, files = files[:1], files[1:]
	}
	pattern, err := compilePatterns(patterns, flags)
	if err != nil {
		return 1 + p.complain("%v", err)
	}
	s := &searcher{Process: p, flags: flags, pattern: pattern, showNames: len(files) > 1 || flags.has('r')}
	if flags.has('r') {
		if len(files) == 0 {
			files = []string{"."}
		}
		if files = p.filesBelow(files); len(files) == 0 {
			return 1
		}
	}
	switch failed := p.eachInput(files, s.search) != 0; {
	case failed:
		return 2
	case s.found:
		return 0
	}
	return 1
}

// basicSyntax turns a basic regular expression into an extended one: the backslash on these works the other way round.
var basicSyntax = strings.NewReplacer(`\\`, `\\`,
	`\(`, `(`, `\)`, `)`, `\{`, `{`, `\}`, `}`, `\|`, `|`, `\+`, `+`, `\?`, `?`,
	`(`, `\(`, `)`, `\)`, `{`, `\{`, `}`, `\}`, `|`, `\|`, `+`, `\+`, `?`, `\?`)

// wordEdges would be plain brackets to package regexp.
var wordEdges = strings.NewReplacer(`\\`, `\\`, `\<`, `\b`, `\>`, `\b`)

func compilePatterns(patterns []string, flags options) (*regexp.Regexp, error) {
	var alternatives []string
	for _, pattern := range patterns {
		if flags.has('F') {
			pattern = regexp.QuoteMeta(pattern)
		} else if !flags.has('E') {
			pattern = basicSyntax.Replace(pattern)
		}
		alternatives = append(alternatives, wordEdges.Replace(pattern))
	}
	if flags.has('i') {
		alternatives[0] = "(?i)" + alternatives[0]
	}
	compiled, err := regexp.Compile(strings.Join(alternatives, "|"))
	if err == nil {
		compiled.Longest() // as POSIX has it, which shows with -o
	}
	return compiled, err
}

// filesBelow replaces each directory by the plain files in and below it.
func (p *Process) filesBelow(names []string) (files []string) {
	for _, name := range names {
		entries, err := p.Files.ReadDir(name)
		if err != nil {
			files = append(files, name)
		}
		for _, entry := range entries {
			if entry.IsFile() || entry.IsDir() {
				files = append(files, p.filesBelow([]string{strings.TrimSuffix(name, "/") + "/" + entry.Name})...)
			}
		}
	}
	return files
}

func (s *searcher) search(name string, input io.Reader) error {
	label := ""
	if s.showNames {
		label = name + ":"
	}
	number, count := 0, 0
	err := eachLine(input, func(line string) error {
		number++
		if line = strings.TrimSuffix(line, "\n"); s.pattern.MatchString(line) == s.flags.has('v') {
			return nil
		}
		count++
		if s.flags.has('q', 'l') {
			return errEnough
		}
		return s.showMatch(label, number, line)
	})
	s.found = s.found || count > 0
	switch {
	case s.flags.has('q'):
	case s.flags.has('l') && count > 0:
		return cmp.Or(err, s.print(name+"\n"))
	case s.flags.has('c'):
		return cmp.Or(err, s.print(label+strconv.Itoa(count)+"\n"))
	}
	return err
}

func (s *searcher) showMatch(label string, number int, line string) error {
	if s.flags.has('c') {
		return nil
	}
	if s.flags.has('n') {
		label += strconv.Itoa(number) + ":"
	}
	if !s.flags.has('o') {
		return s.print(label + line + "\n")
	}
	var text strings.Builder
	for _, match := range s.pattern.FindAllString(line, -1) {
		if match != "" {
			text.WriteString(label + match + "\n")
		}
	}
	return s.print(text.String())
}
