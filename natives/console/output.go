package console

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/colors"
	"nodeglass/natives/util/inspect"
	"nodeglass/natives/util/wtf8"
)

const (
	stdout = 1
	stderr = 2
)

var streamNames = [...]string{stdout: "stdout", stderr: "stderr"}

type output struct {
	// stream is the global console's, once it has been asked for or replaced.
	stream goja.Value
	// getter is the process's own getter of that stream, and key its name.
	key            goja.Value
	getter         *goja.Object
	inspectOptions goja.Value
	// afterWrite and ignore keep a failed write from becoming an uncaught error.
	afterWrite, ignore *goja.Object
}

func (c *console) stream(fd int) goja.Value {
	if c.ownStreams {
		return realm.Get(c.object, "_"+streamNames[fd])
	}
	if out := &c.outputs[fd]; out.stream == nil || !out.stream.ToBoolean() {
		out.stream = realm.Get(c.Object, streamNames[fd])
	}
	return c.outputs[fd].stream
}

// direct reports whether no stream object exists that the program could have patched or replaced.
func (c *console) direct(fd int) bool {
	_, touched := c.Stream(fd)
	out := &c.outputs[fd]
	return !touched && out.stream == nil && out.getter != nil && out.getter == c.streamGetter(fd)
}

func (c *console) streamGetter(fd int) *goja.Object {
	if c.outputs[fd].key == nil {
		c.outputs[fd].key = c.String(streamNames[fd])
	}
	property, _ := engine.OwnProperty(c.Object, c.outputs[fd].key)
	return property.Getter
}

func (c *console) options(fd int) inspect.Options {
	options := inspect.Options{}.Merge(c.outputs[fd].inspectOptions)
	if !options.Has(inspect.Colors) && c.colored(fd) {
		return options.With(inspect.Colors, c.ToValue(true))
	}
	return options
}

func (c *console) colored(fd int) bool {
	switch {
	case c.colorMode != nil:
		return c.colorMode.ToBoolean()
	case c.direct(fd):
		return colors.ForDescriptor(c.Process, fd)
	}
	return colors.ForStream(c.Process, c.stream(fd))
}

func (c *console) format(fd int, args []goja.Value) string {
	if len(args) == 1 && goja.IsString(args[0]) {
		return engine.Text(args[0])
	}
	return c.Format(c.options(fd), args)
}

func (c *console) writeLine(fd int, text string) {
	if c.indentation != "" {
		text = c.indentation + strings.ReplaceAll(text, "\n", "\n"+c.indentation)
	}
	if c.direct(fd) {
		line := append(make([]byte, 0, len(text)+1), wtf8.WellFormed(text)...)
		_ = c.Write(fd, append(line, '\n')) // the console ignores errors
		return
	}
	stream, line := c.stream(fd), engine.FromText(text+"\n")
	if realm.Get(c.object, "_ignoreErrors").ToBoolean() {
		c.writeQuietly(fd, stream, line)
	} else {
		c.Invoke(stream, "write", line)
	}
}

func (c *console) writeQuietly(fd int, stream, line goja.Value) {
	out := &c.outputs[fd]
	if out.ignore == nil {
		out.ignore = c.Realm.Function("noop", 0, func(goja.FunctionCall) goja.Value { return realm.Undefined })
		out.afterWrite = c.Realm.Function("", 1, func(call goja.FunctionCall) goja.Value {
			if call.Argument(0).ToBoolean() && !realm.Get(realm.Get(c.stream(fd), "_writableState"), "errorEmitted").ToBoolean() {
				c.absorbError(c.stream(fd), out)
			}
			return realm.Undefined
		})
	}
	// The process's own streams report errors only later, which afterWrite sees to.
	standard, _ := c.Stream(fd)
	guarded := false
	ex := c.Try(func() {
		guarded = stream != standard && c.absorbError(stream, out)
		c.Invoke(stream, "write", line, out.afterWrite)
	})
	if guarded {
		c.Invoke(stream, "removeListener", c.String("error"), out.ignore)
	}
	if ex != nil && realm.Get(ex.Value(), "message").StrictEquals(c.String("Maximum call stack size exceeded")) {
		panic(ex)
	}
}

func (c *console) absorbError(stream goja.Value, out *output) (listening bool) {
	if c.Invoke(stream, "listenerCount", c.String("error")).ToBoolean() {
		return false
	}
	c.Invoke(stream, "once", c.String("error"), out.ignore)
	return true
}
