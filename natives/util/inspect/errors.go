package inspect

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/types"
)

const frameStart = "\n    at"

func (p *printer) isError(o *goja.Object) (is bool) {
	p.attempt(func() { is = types.IsError(p.Process, o) })
	return is
}

// errorHead prints an error's stack, and returns the keys that the stack does not already tell of.
func (p *printer) errorHead(err *goja.Object, who identity, keys []goja.Value) (string, []goja.Value) {
	var stack string
	if p.attempt(func() { stack = p.stackOf(err) }) != nil {
		return p.intrinsicCall("Object", "toString", err), keys
	}
	message, name := p.peek(err, p.String("message")), p.peek(err, p.String("name"))
	keys = p.errorKeys(err, keys, func(key string) bool {
		v := map[string]goja.Value{"stack": realm.Undefined, "message": message, "name": name}[key]
		return v != nil && (!goja.IsString(v) || strings.Contains(stack, engine.Text(v)))
	})
	if name == nil || realm.IsNullish(name) {
		name = p.String("Error")
	}
	stack = withClassName(stack, name, who)

	// The message may itself hold something that looks like a frame.
	skip := 0
	if goja.IsString(message) {
		if at := strings.Index(stack, engine.Text(message)); at > 0 {
			skip = at + len(engine.Text(message))
		}
	}
	at := strings.Index(stack[skip:], frameStart)
	if at < 0 {
		return p.reindent("[" + stack + "]"), keys
	}
	frames := p.tidyFrames(err, strings.Split(stack[skip+at+1:], "\n"))
	return p.reindent(stack[:skip+at+1] + strings.Join(frames, "\n")), keys
}

func (p *printer) errorKeys(err *goja.Object, keys []goja.Value, inStack func(key string) bool) []goja.Value {
	if !p.showHidden {
		keys = slices.DeleteFunc(keys, func(key goja.Value) bool { return goja.IsString(key) && inStack(key.String()) })
	}
	for _, name := range []string{"cause", "errors"} {
		key := p.String(name)
		if engine.HasOwn(err, key) && !slices.ContainsFunc(keys, key.StrictEquals) && (name == "cause" || engine.IsArray(p.peek(err, key))) {
			keys = append(keys, key)
		}
	}
	return keys
}

func (p *printer) stackOf(err *goja.Object) string {
	stack := p.peek(err, p.String("stack"))
	switch {
	case stack == nil || !stack.ToBoolean():
		return p.intrinsicCall("Error", "toString", err)
	case goja.IsString(stack):
		return engine.Text(stack)
	}
	p.ancestors, p.indentation = append(p.ancestors, err), p.indentation+2
	text := p.nested(stack, 0)
	p.ancestors, p.indentation = p.ancestors[:len(p.ancestors)-1], p.indentation-2
	return p.intrinsicCall("Error", "toString", err) + "\n    " + text
}

var stackHeading = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:([A-Z][-\w \[\]()]+)(?::|\n {4}at)|([-\w]*Error)$)`)
})

// withClassName puts the class of an error in its stack, when the name there does not give it away.
func withClassName(stack string, nameValue goja.Value, who identity) string {
	name := stringOf(nameValue)
	if !goja.IsString(nameValue) {
		stack = strings.Replace(stack, name, name+" ["+who.label("Error", "")+"]", 1)
	}
	heading, kind := name, "Error"
	if who.orphan {
		if match := stackHeading().FindStringSubmatch(stack); match != nil {
			heading, kind = match[1]+match[2], match[1]+match[2]
		} else {
			heading = ""
		}
	}
	rest, found := strings.CutPrefix(stack, heading)
	if !who.orphan && !(found && strings.HasSuffix(name, "Error") && (rest == "" || rest[0] == ':' || rest[0] == '\n')) {
		return stack
	}
	switch label := who.label(kind, ""); {
	case !strings.Contains(label, name):
		return label + " [" + name + "]" + rest
	case heading == "":
		return label + ": " + rest
	default:
		return label + rest
	}
}
