package npm

import (
	"path"
	"slices"
	"strings"
)

// arguments is a parsed command line.
type arguments struct {
	command  string
	operands []string
	flags    map[string]bool // by long name; "--omit=dev" is "omit=dev"
}

var knownFlags = []string{
	"save", "no-save", "save-prod", "save-dev", "save-optional", "save-peer", "save-exact", "no-package-lock",
	"omit=dev", "omit=optional", "include=dev", "legacy-peer-deps", "force", "if-present", "ignore-scripts",
	"silent", "yes", "version", "help",
	// These ask for what always holds here.
	"no-audit", "no-fund", "no-install", "no", "quiet", "depth=0",
}

func longName(flag string) string {
	switch flag {
	case "--production":
		return "omit=dev"
	case "--no-optional":
		return "omit=optional"
	}
	short := []string{"-S", "-P", "-D", "-O", "-E", "-f", "-s", "-y", "-v", "-h", "-q", "-g"}
	long := []string{
		"save", "save-prod", "save-dev", "save-optional", "save-exact", "force", "silent", "yes", "version", "help",
		"quiet", "global",
	}
	if i := slices.Index(short, flag); i >= 0 {
		return long[i]
	}
	return strings.TrimPrefix(flag, "--")
}

func parseArguments(args []string) arguments {
	parsed := arguments{flags: map[string]bool{}}
	isNpx := path.Base(args[0]) == "npx"
	if isNpx {
		parsed.command = "exec"
	}
	for rest := args[1:]; len(rest) > 0; rest = rest[1:] {
		switch arg := rest[0]; {
		case arg == "--":
			parsed.operands = append(parsed.operands, rest[1:]...)
			return parsed
		case (arg == "--omit" || arg == "--include") && len(rest) > 1:
			rest = rest[1:]
			parsed.flags[arg[2:]+"="+rest[0]] = true
		case strings.HasPrefix(arg, "--"):
			parsed.flags[longName(arg)] = true
		case strings.HasPrefix(arg, "-"):
			for _, letter := range arg[1:] {
				parsed.flags[longName("-"+string(letter))] = true
			}
		case isNpx: // all that follows the command is the command's
			parsed.operands = rest
			return parsed
		case parsed.command == "":
			parsed.command = arg
		default:
			parsed.operands = append(parsed.operands, arg)
		}
	}
	return parsed
}

// unknownFlags lists the flags that mean nothing here.
func (a arguments) unknownFlags() (unknown []string) {
	for flag := range a.flags {
		if !slices.Contains(knownFlags, flag) && (flag != "json" || a.command != "pkg") {
			if !strings.HasPrefix(flag, "-") {
				flag = "--" + flag
			}
			unknown = append(unknown, flag)
		}
	}
	slices.Sort(unknown)
	return unknown
}
