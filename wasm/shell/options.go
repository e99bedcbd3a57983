package shell

import (
	"slices"
	"strings"
)

// options are a program's flags by their letter, each with the values that it was given.
type options map[byte][]string

func (o options) has(letters ...byte) bool {
	return slices.ContainsFunc(letters, func(letter byte) bool { return o[letter] != nil })
}

func (o options) value(letter byte, fallback string) string {
	if values := o[letter]; values != nil {
		return values[len(values)-1]
	}
	return fallback
}

// withOptions makes a program that parses its arguments as getopt does. spec lists the letters, with a
// colon after each that takes a value, and then long names: "fn: force=f lines=n".
func withOptions(spec string, main func(p *Process, flags options, operands []string) int) Main {
	return func(p *Process) int {
		letters, longNames, _ := strings.Cut(spec, " ")
		flags, operands := options{}, []string(nil)
		for args := p.Args[1:]; len(args) > 0; {
			arg := args[0]
			args = args[1:]
			if arg == "--" {
				return main(p, flags, append(operands, args...))
			}
			if len(arg) < 2 || arg[0] != '-' {
				operands = append(operands, arg)
				continue
			}
			for group := shorten(arg, longNames, letters); group != ""; {
				letter := group[0]
				group = group[1:]
				if letter == ':' || strings.IndexByte(letters, letter) < 0 {
					return 1 + p.complain("unsupported option '%s' (see `help`)", arg)
				}
				value := ""
				if strings.Contains(letters, string(letter)+":") {
					if group == "" && len(args) == 0 {
						return 1 + p.complain("option '%s' requires an argument", arg)
					}
					if value, group = group, ""; value == "" {
						value, args = args[0], args[1:]
					}
				}
				flags[letter] = append(flags[letter], value)
			}
		}
		return main(p, flags, operands)
	}
}

// shorten turns `--lines=3`, `-n3` and `-3` alike into `n3`.
func shorten(arg, longNames, letters string) string {
	name, value, _ := strings.Cut(arg[2:], "=")
	if _, after, found := strings.Cut(" "+longNames, " "+name+"="); found && arg[1] == '-' {
		return after[:1] + value
	}
	if strings.Trim(arg[1:], "0123456789") == "" && strings.Contains(letters, "n:") {
		return "n" + arg[1:]
	}
	return arg[1:]
}
