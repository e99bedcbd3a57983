// Package colors decides whether output is coloured.
package colors

import (
	"regexp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// Package is internal/util/colors: getColorDepth(env?) and shouldColorize(stream).
var Package = loader.Package{
	Name: "colors",
	Modules: map[string]loader.Builtin{"internal/util/colors": {Native: func(p *loader.Process) *goja.Object {
		return functions.Install(&p.Realm, p.NewObject(), p)
	}}},
}

var functions = realm.Methods[*loader.Process]{
	"getColorDepth": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return engine.Integer(environment{p, p.Or(call.Argument(0), realm.Get(p.Object, "env"))}.depth())
	},
	"shouldColorize": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.ToValue(ForStream(p, call.Argument(0)))
	},
}

// ForStream reports whether text written to a stream should have colours.
func ForStream(p *loader.Process, stream goja.Value) bool {
	if env := environmentOf(p); env.has("FORCE_COLOR") {
		return env.depth() > monochrome
	}
	if !realm.Get(stream, "isTTY").ToBoolean() {
		return false
	}
	return !engine.IsFunction(realm.Get(stream, "getColorDepth")) || p.Invoke(stream, "getColorDepth").ToFloat() > 2
}

// ForDescriptor is ForStream for standard output or error, without loading the stream.
func ForDescriptor(p *loader.Process, fd int) bool {
	if stream, touched := p.Stream(fd); touched {
		return ForStream(p, stream)
	}
	env := environmentOf(p)
	return (p.Terminal(fd) != nil || env.has("FORCE_COLOR")) && env.depth() > monochrome
}

// Bits of colour.
const (
	monochrome = 1
	basic      = 4
	extended   = 8
	trueColor  = 24
)

type environment struct {
	*loader.Process
	variables goja.Value
}

func environmentOf(p *loader.Process) environment { return environment{p, realm.Get(p.Object, "env")} }

func (e environment) has(name string) bool { return !goja.IsUndefined(realm.Get(e.variables, name)) }

func (e environment) get(name string) string { return e.Or(realm.Get(e.variables, name), "").String() }

func (e environment) depth() int {
	vetoes := slices.DeleteFunc([]string{"NODE_DISABLE_COLORS", "NO_COLOR"}, func(name string) bool { return e.get(name) == "" })
	switch {
	case e.has("FORCE_COLOR"):
		return e.forcedDepth(vetoes)
	case len(vetoes) > 0, e.get("TERM") == "dumb":
		return monochrome
	case e.get("TMUX") != "":
		return trueColor
	case e.has("TF_BUILD") && e.has("AGENT_NAME"):
		return basic
	case e.has("CI"):
		return e.buildServiceDepth()
	case e.has("TEAMCITY_VERSION"):
		if regexp.MustCompile(`^(9\.0*[1-9]\d*|\d\d+)\.`).MatchString(e.get("TEAMCITY_VERSION")) {
			return basic
		}
		return monochrome
	}
	return e.terminalDepth()
}

type vetoWarning struct{ given bool }

func (e environment) forcedDepth(vetoes []string) int {
	depth, known := map[string]int{"": basic, "1": basic, "true": basic, "2": extended, "3": trueColor}[e.get("FORCE_COLOR")]
	if !known {
		return monochrome
	}
	if warning := loader.Local(e.Process, func(*loader.Process) *vetoWarning { return new(vetoWarning) }); len(vetoes) > 0 && !warning.given {
		warning.given = true
		e.EmitWarning("The '"+strings.Join(vetoes, "' and '")+"' env is ignored due to the 'FORCE_COLOR' env being set.", "Warning", "")
	}
	return depth
}

func (e environment) buildServiceDepth() int {
	switch {
	case slices.ContainsFunc([]string{"CIRCLECI", "GITEA_ACTIONS", "GITHUB_ACTIONS"}, e.has):
		return trueColor
	case slices.ContainsFunc([]string{"APPVEYOR", "BUILDKITE", "DRONE", "GITLAB_CI", "TRAVIS"}, e.has), e.get("CI_NAME") == "codeship":
		return extended
	}
	return monochrome
}

func (e environment) terminalDepth() int {
	program, term, colorTerm := e.get("TERM_PROGRAM"), strings.ToLower(e.get("TERM")), e.get("COLORTERM")
	among := func(test func(term, word string) bool, words string) bool {
		return slices.ContainsFunc(strings.Fields(words), func(word string) bool { return test(term, word) })
	}
	major, _, _ := strings.Cut(e.get("TERM_PROGRAM_VERSION"), ".")
	switch {
	case program == "Apple_Terminal", program == "iTerm.app" && len(major) <= 1 && major < "3":
		return extended
	case program == "iTerm.app", program == "HyperTerm", program == "MacTerm", colorTerm == "truecolor", colorTerm == "24bit",
		strings.Contains(term, "truecolor"), among(strings.EqualFold, "mosh rxvt-unicode-24bit terminator xterm-kitty"):
		return trueColor
	case strings.HasPrefix(term, "xterm-256"):
		return extended
	case colorTerm != "", among(strings.Contains, "ansi color linux direct"), among(strings.HasPrefix, "rxvt screen xterm vt100 vt220"),
		among(strings.EqualFold, "eterm cons25 console cygwin dtterm gnome hurd jfbterm konsole kterm mlterm putty st"),
		strings.HasPrefix(term, "con") && strings.HasPrefix(strings.TrimLeft(term[3:], "0123456789"), "x"):
		return basic
	}
	return monochrome
}
