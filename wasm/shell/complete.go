package shell

import (
	"slices"
	"strings"
	"unicode"

	"nodeglass/natives/childprocess/proc"
	"nodeglass/vfs"
)

const (
	separators  = "|&;("
	needEscapes = " \t'\"\\|&;()<>$`*?[]{}#!~"
)

var commonBuiltins = []string{"alias", "cd", "exit", "export", "jobs", "source", "unset", "wait"}

// Complete returns the word that line ends with, and the commands or paths that may replace it.
func Complete(files *vfs.View, env []string, line string) (word string, candidates []string) {
	start, text := lastWord(line)
	before := strings.TrimRight(line[:start], " \t")
	isCommand := before == "" || strings.ContainsAny(before[len(before)-1:], separators)
	if isCommand && !strings.Contains(text, "/") {
		candidates = commandsFrom(files, env, text)
	} else {
		candidates = pathsFrom(files, text, before == "cd")
	}
	// Such a name would give orders to the terminal that shows it.
	candidates = slices.DeleteFunc(candidates, func(name string) bool { return strings.ContainsFunc(name, unicode.IsControl) })
	slices.Sort(candidates)
	candidates = slices.Compact(candidates)
	for i, candidate := range candidates {
		candidates[i] = escape(candidate)
	}
	return line[start:], candidates
}

// lastWord finds where the last word starts, and takes its quotes off. Unlike the parser, it accepts an open quote.
func lastWord(line string) (start int, text string) {
	var word []byte
	var quote byte
	for i := 0; i < len(line); i++ {
		switch character := line[i]; {
		case character == '\\' && quote != '\'' && i+1 < len(line):
			i++
			word = append(word, line[i])
		case quote == 0 && (character == '\'' || character == '"'):
			quote = character
		case character == quote:
			quote = 0
		case quote == 0 && strings.IndexByte(" \t<>="+separators, character) >= 0:
			start, word = i+1, nil
		default:
			word = append(word, character)
		}
	}
	return start, string(word)
}

func commandsFrom(files *vfs.View, env []string, prefix string) []string {
	names := slices.Clone(commonBuiltins)
	searchPath, _ := proc.Getenv(env, "PATH")
	for dir := range strings.SplitSeq(searchPath, ":") {
		entries, _ := files.ReadDir(dir) // a missing folder offers nothing
		for _, entry := range entries {
			names = append(names, entry.Name)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) })
}

func pathsFrom(files *vfs.View, prefix string, onlyDirs bool) (paths []string) {
	cut := strings.LastIndexByte(prefix, '/') + 1
	dir, start := prefix[:cut], prefix[cut:]
	entries, _ := files.ReadDir(dir + ".") // a missing folder offers nothing
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name, start) || start == "" && entry.Name[0] == '.' {
			continue
		}
		if stat, err := files.Stat(dir + entry.Name); err == nil && stat.IsDir() {
			paths = append(paths, dir+entry.Name+"/")
		} else if !onlyDirs {
			paths = append(paths, dir+entry.Name)
		}
	}
	return paths
}

func escape(word string) string {
	var escaped strings.Builder
	for _, character := range word {
		if strings.ContainsRune(needEscapes, character) {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(character)
	}
	return escaped.String()
}
