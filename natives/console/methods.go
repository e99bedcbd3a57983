package console

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/inspect"
)

type method = func(c *console, call goja.FunctionCall)

var methods = []struct {
	name string
	run  method
}{
	{"log", printer("log", stdout)},
	{"info", printer("info", stdout)},
	{"debug", printer("debug", stdout)},
	{"warn", printer("warn", stderr)},
	{"error", printer("error", stderr)},
	{"dir", (*console).dir},
	{"time", (*console).time},
	{"timeEnd", (*console).timeEnd},
	{"timeLog", (*console).timeLog},
	{"trace", (*console).trace},
	{"assert", (*console).assert},
	{"clear", (*console).clear},
	{"count", (*console).count},
	{"countReset", (*console).countReset},
	{"group", (*console).group},
	{"groupEnd", (*console).groupEnd},
	{"table", (*console).table},
	{"dirxml", printer("log", stdout)},
	{"groupCollapsed", (*console).group},
}

func methodNames() (names []string) {
	for _, method := range methods {
		names = append(names, method.name)
	}
	return names
}

func methodNamed(name string) method {
	for _, method := range methods {
		if method.name == name {
			return method.run
		}
	}
	return nil
}

func printer(name string, fd int) method {
	return func(c *console, call goja.FunctionCall) {
		c.writeLine(fd, c.format(fd, c.publish(name, call.Arguments)))
	}
}

// publish shows the arguments to the subscribers of a diagnostics channel, who may change them.
func (c *console) publish(name string, args []goja.Value) []goja.Value {
	if !c.HasLoaded("diagnostics_channel") {
		return args
	}
	args = slices.Clone(args)
	channel := c.Invoke(c.Builtin("diagnostics_channel"), "channel", c.String("console."+name))
	if !realm.Get(channel, "hasSubscribers").ToBoolean() {
		return args
	}
	message := c.Array(args...)
	c.Invoke(channel, "publish", message)
	return realm.Items(message)
}

// log goes through the property, so that whoever has replaced console.log gets tables and counts too.
func (c *console) log(args ...goja.Value) { c.Invoke(c.object, "log", args...) }

func from(call goja.FunctionCall, index int) []goja.Value {
	return slices.Clone(call.Arguments[min(index, len(call.Arguments)):])
}

func (c *console) dir(call goja.FunctionCall) {
	options := c.options(stdout).WithFallback(inspect.CustomInspect, c.ToValue(false))
	c.writeLine(stdout, c.Inspector.Inspect(call.Argument(0), options.Merge(call.Argument(1))))
}

func (c *console) label(call goja.FunctionCall) goja.Value {
	return engine.FromText(engine.Text(c.Or(call.Argument(0), "default")))
}

func (c *console) warn(format string, args ...any) {
	c.Invoke(c.Object, "emitWarning", c.String(fmt.Sprintf(format, args...)))
}

func (c *console) timers() goja.Value { return realm.Get(c.object, "_times") }

func (c *console) time(call goja.FunctionCall) {
	if label := c.label(call); c.Invoke(c.timers(), "has", label).ToBoolean() {
		c.warn("Label '%s' already exists for console.time()", label)
	} else {
		c.Invoke(c.timers(), "set", label, engine.Number(float64(c.Loop.Clock.Read())))
	}
}

func (c *console) timeLog(call goja.FunctionCall) { c.logTime("timeLog", c.label(call), from(call, 1)) }

func (c *console) timeEnd(call goja.FunctionCall) {
	label := c.label(call)
	c.logTime("timeEnd", label, nil)
	c.Invoke(c.timers(), "delete", label)
}

func (c *console) logTime(method string, label goja.Value, data []goja.Value) {
	start := c.Invoke(c.timers(), "get", label)
	if goja.IsUndefined(start) {
		c.warn("No such label '%s' for console.%s()", label, method)
		return
	}
	elapsed := formatDuration(c.Loop.Clock.Read() - time.Duration(start.ToInteger()))
	c.log(append([]goja.Value{c.String("%s: %s"), label, c.String(elapsed)}, data...)...)
}

func formatDuration(d time.Duration) string {
	hours, minutes, seconds := int(d/time.Hour), int(d%time.Hour/time.Minute), (d % time.Minute).Seconds()
	switch {
	case hours > 0:
		return fmt.Sprintf("%d:%02d:%06.3f (h:mm:ss.mmm)", hours, minutes, seconds)
	case minutes > 0:
		return fmt.Sprintf("%d:%06.3f (m:ss.mmm)", minutes, seconds)
	case d >= time.Second:
		return fmt.Sprintf("%.3fs", seconds)
	}
	return strconv.FormatFloat(float64(d.Round(time.Microsecond))/1e6, 'f', -1, 64) + "ms"
}

func (c *console) trace(call goja.FunctionCall) {
	holder := c.Record("name", "Trace", "message", engine.FromText(c.format(stderr, call.Arguments)))
	c.Invoke(c.Intrinsic("Error"), "captureStackTrace", holder)
	c.Invoke(c.object, "error", realm.Get(holder, "stack"))
}

func (c *console) assert(call goja.FunctionCall) {
	if call.Argument(0).ToBoolean() {
		return
	}
	heading, args := "Assertion failed", from(call, 1)
	if goja.IsString(call.Argument(1)) {
		heading, args = heading+": "+engine.Text(args[0]), args[1:]
	}
	c.Invoke(c.object, "warn", slices.Insert(args, 0, engine.FromText(heading))...)
}

func (c *console) clear(goja.FunctionCall) {
	if stream := c.stream(stdout); realm.Get(stream, "isTTY").ToBoolean() && c.Getenv("TERM") != "dumb" {
		c.Invoke(stream, "write", c.String("\x1b[1;1H"))
		c.Invoke(stream, "write", c.String("\x1b[0J"))
	}
}

func (c *console) count(call goja.FunctionCall) {
	label := engine.Text(c.label(call))
	c.counts[label]++
	c.log(engine.FromText(label + ": " + strconv.Itoa(c.counts[label])))
}

func (c *console) countReset(call goja.FunctionCall) {
	label := engine.Text(c.label(call))
	if c.counts[label] == 0 {
		c.warn("Count for '%s' does not exist", label)
	}
	delete(c.counts, label)
}

func (c *console) group(call goja.FunctionCall) {
	if len(call.Arguments) > 0 {
		c.log(from(call, 0)...)
	}
	c.indentation += strings.Repeat(" ", c.groupIndent)
}

func (c *console) groupEnd(goja.FunctionCall) {
	c.indentation = c.indentation[:max(len(c.indentation)-c.groupIndent, 0)]
}
