package cli

import "strings"

// ParseEnvFile returns the variables that the text of a .env file sets.
func ParseEnvFile(text string) map[string]string {
	variables := map[string]string{}
	for rest := strings.ReplaceAll(text, "\r", ""); rest != ""; {
		line, _, _ := strings.Cut(rest, "\n")
		left, _, isAssignment := strings.Cut(line, "=")
		name := strings.Trim(strings.TrimPrefix(strings.Trim(left, " \t"), "export "), " \t")
		if isAssignment && name != "" && name[0] != '#' {
			variables[name], rest = readValue(strings.TrimLeft(rest[len(left)+1:], " \t"))
		}
		_, rest, _ = strings.Cut(rest, "\n")
	}
	return variables
}

// readValue reads the value that text starts with, and returns the text from its last line on.
func readValue(text string) (value, rest string) {
	line, _, _ := strings.Cut(text, "\n")
	if line == "" || !strings.Contains("\"'`", line[:1]) {
		value, _, _ = strings.Cut(line, "#")
		return strings.TrimRight(value, " \t"), text
	}
	value, rest, closed := strings.Cut(text[1:], line[:1])
	if !closed {
		return line, text
	}
	if line[0] == '"' {
		value = strings.ReplaceAll(value, `\n`, "\n")
	}
	return value, rest
}
