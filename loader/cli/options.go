// Package cli reads Node's command line, NODE_OPTIONS and .env files.
package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Options is a parsed command line. Flags go by their long names, without dashes.
type Options struct {
	// ExecArgv holds the flags as they were typed, and Args the script and its arguments.
	ExecArgv, Args []string

	values map[string][]string
}

// List returns every value given for a flag, in order.
func (o *Options) List(name string) []string { return o.values[name] }

// Value returns the last value given for a flag.
func (o *Options) Value(name string) (value string, given bool) {
	if values := o.values[name]; len(values) > 0 {
		return values[len(values)-1], true
	}
	return "", false
}

// On reports whether a switch was turned on.
func (o *Options) On(name string) bool {
	value, _ := o.Value(name)
	return value == "true"
}

// Off reports whether a switch was turned off with its --no- form.
func (o *Options) Off(name string) bool {
	value, _ := o.Value(name)
	return value == "false"
}

// Watches reports whether the program is to be run in watch mode.
func (o *Options) Watches() bool { return o.On("watch") || len(o.List("watch-path")) > 0 }

// Parse reads the arguments that follow the program's name. Its errors are in Node's words.
func Parse(args []string) (*Options, error) {
	o := &Options{values: map[string][]string{}}
	rest, err := o.parse(args, false)
	if err != nil {
		return nil, err
	}
	o.ExecArgv, o.Args = args[:len(args)-len(rest)], rest
	if len(rest) > 0 && rest[0] == "--" {
		o.Args = rest[1:]
	}
	return o, nil
}

// AddEnvironment adds the flags of NODE_OPTIONS, which those of the command line override, and
// checks that all of them go together.
func (o *Options) AddEnvironment(nodeOptions string) error {
	words, err := splitWords(nodeOptions)
	if err != nil {
		return err
	}
	earlier := &Options{values: map[string][]string{}}
	if _, err := earlier.parse(words, true); err != nil {
		return err
	}
	for name, values := range earlier.values {
		o.values[name] = append(values, o.values[name]...)
	}
	if _, evaluates := o.Value("eval"); evaluates && o.On("check") {
		return errors.New("either --check or --eval can be used, not both")
	}
	for _, other := range []string{"check", "eval", "interactive"} {
		if _, given := o.Value(other); given && o.Watches() {
			return fmt.Errorf("either --watch or --%s can be used, not both", other)
		}
	}
	if o.Watches() && (o.On("test") || earlier.Watches()) {
		return errors.New("--watch is not supported in nodeglass with --test, or in NODE_OPTIONS")
	}
	mode, given := o.Value("unhandled-rejections")
	if given && !slices.Contains([]string{"throw", "strict", "warn", "warn-with-error-code", "none"}, mode) {
		return errors.New("invalid value for --unhandled-rejections")
	}
	return nil
}

func (o *Options) parse(args []string, inEnvironment bool) (rest []string, err error) {
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' && args[0] != "--" {
		if args, err = o.parseFlag(args[0], args[1:], inEnvironment); err != nil {
			return nil, err
		}
	}
	return args, nil
}

func (o *Options) parseFlag(arg string, rest []string, inEnvironment bool) ([]string, error) {
	typed, value, hasValue := arg, "", false
	if strings.HasPrefix(arg, "--") {
		typed, value, hasValue = strings.Cut(arg, "=")
	}
	long := strings.ReplaceAll(typed, "_", "-")
	if alias, ok := aliases[long]; ok {
		long = alias
	}
	name, negated := strings.CutPrefix(strings.TrimPrefix(long, "--"), "no-")
	takesValue, known := lookUp(honoured+" "+harmless, name)
	_, onlyTyped := lookUp(commandLineOnly, name)
	if _, refused := lookUp(unsupported, name); refused {
		return nil, fmt.Errorf("%s is not supported in nodeglass", typed)
	}
	switch {
	case inEnvironment && (!known || onlyTyped):
		return nil, fmt.Errorf("%s is not allowed in NODE_OPTIONS", strings.TrimSuffix(arg, value))
	case !known || !strings.HasPrefix(long, "--"):
		return nil, fmt.Errorf("bad option: %s", arg)
	case negated && takesValue:
		return nil, fmt.Errorf("%s is an invalid negation because it is not a boolean option", arg)
	}

	nextIsValue := len(rest) > 0 && !strings.HasPrefix(rest[0], "-")
	if !takesValue {
		o.values[name] = append(o.values[name], strconv.FormatBool(!negated))
		if name != "print" || !nextIsValue && typed != "-pe" {
			return rest, nil
		}
		name = "eval" // -p takes the script as -e does
	}
	if hasValue && value == "" || !hasValue && !nextIsValue {
		return nil, fmt.Errorf("%s requires an argument", arg)
	}
	if !hasValue {
		value, rest = rest[0], rest[1:]
		if strings.HasPrefix(value, `\-`) {
			value = value[1:]
		}
	}
	o.values[name] = append(o.values[name], value)
	return rest, nil
}

// splitWords splits NODE_OPTIONS at spaces outside double quotes.
func splitWords(text string) ([]string, error) {
	var words []string
	var word []rune
	quoted, escaped := false, false
	for _, c := range text + " " {
		switch {
		case escaped:
			word, escaped = append(word, c), false
		case c == '\\' && quoted:
			escaped = true
		case c == '"':
			quoted = !quoted
		case c != ' ' || quoted:
			word = append(word, c)
		case word != nil:
			words, word = append(words, string(word)), nil
		}
	}
	if quoted {
		return nil, errors.New("invalid value for NODE_OPTIONS (unterminated string)\n")
	}
	return words, nil
}
