// Package os is node:os. It describes the sandbox, a small Linux machine, and says nothing of the host.
package os

import (
	"cmp"
	"strings"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

// Package lists the modules.
var Package = loader.Package{Name: "os", Modules: map[string]loader.Builtin{"os": {Native: newModule}}}

const (
	userName = "user"
	homeDir  = "/home/user"
)

// booted is when the sandbox's program was loaded.
var booted = time.Now()

type module struct {
	*loader.Process
	priority int64
}

// facts are the functions that take no argument and also stand for their result in a string.
var facts = [...]struct {
	name string
	get  func(m *module) any
}{
	{"arch", func(m *module) any { return realm.Get(m.Object, "arch") }},
	{"availableParallelism", func(*module) any { return 1 }},
	{"endianness", func(*module) any { return "LE" }},
	{"freemem", func(m *module) any { return m.Invoke(m.Object, "availableMemory") }},
	{"homedir", func(m *module) any { return cmp.Or(m.Getenv("HOME"), homeDir) }},
	{"hostname", func(*module) any { return "nodeglass" }},
	{"machine", func(*module) any { return "x86_64" }},
	{"platform", func(m *module) any { return realm.Get(m.Object, "platform") }},
	{"release", func(*module) any { return "6.0.0-nodeglass" }},
	{"tmpdir", (*module).tmpdir},
	{"totalmem", func(m *module) any { return m.Invoke(m.Object, "constrainedMemory") }},
	{"type", func(*module) any { return "Linux" }},
	{"uptime", (*module).uptime},
	{"version", func(*module) any { return "#1 nodeglass" }},
}

var methods = realm.Methods[*module]{
	"cpus":              (*module).cpus,
	"getPriority":       (*module).getPriority,
	"loadavg":           (*module).loadavg,
	"networkInterfaces": (*module).networkInterfaces,
	"setPriority":       (*module).setPriority,
	"userInfo":          (*module).userInfo,
}

func newModule(p *loader.Process) *goja.Object {
	m := &module{Process: p}
	exports := p.NewObject()
	for _, fact := range facts {
		get := func(goja.FunctionCall) goja.Value { return p.ToValue(fact.get(m)) }
		p.DefineSymbol(p.Method(exports, fact.name, 0, get), goja.SymToPrimitive, p.Function("", 0, get), realm.Plain)
	}
	methods.Install(&p.Realm, exports, m)
	p.Lazy(exports, []string{"constants"}, realm.Plain, func(string) goja.Value { return m.constants() })
	p.Define(exports, "EOL", "\n", realm.ReadOnly)
	p.Define(exports, "devNull", "/dev/null", realm.ReadOnly)
	return exports
}

func (m *module) tmpdir() any {
	dir := cmp.Or(m.Getenv("TMPDIR"), m.Getenv("TMP"), m.Getenv("TEMP"), "/tmp")
	return cmp.Or(strings.TrimSuffix(dir, "/"), dir)
}

func (m *module) uptime() any {
	elapsed := time.Since(booted)
	if m.Deterministic {
		elapsed = m.Loop.Clock.Read()
	}
	return float64(elapsed/(10*time.Millisecond)+1) / 100
}

// cpus lists the one thread that all processes of a sandbox share. Its speed is unknown.
func (m *module) cpus(goja.FunctionCall) goja.Value {
	busy := realm.Get(m.Invoke(m.Object, "cpuUsage"), "user").ToInteger() / 1000
	idle := max(m.Loop.Clock.Read().Milliseconds()-busy, 0)
	times := m.Record("user", busy, "nice", 0, "sys", 0, "idle", idle, "irq", 0)
	return m.Array(m.Record("model", "WebAssembly", "speed", 0, "times", times))
}

// loadavg gives zeros, as Node does on systems that keep no load average.
func (m *module) loadavg(goja.FunctionCall) goja.Value { return m.NewArray(0, 0, 0) }

func (m *module) networkInterfaces(goja.FunctionCall) goja.Value {
	loopback := func(address, netmask, family, bits string) *goja.Object {
		return m.Record("address", address, "netmask", netmask, "family", family,
			"mac", "00:00:00:00:00:00", "internal", true, "cidr", address+"/"+bits)
	}
	return m.Record("lo", m.Array(
		loopback("127.0.0.1", "255.0.0.0", "IPv4", "8"),
		m.Assign(loopback("::1", strings.Repeat("ffff:", 7)+"ffff", "IPv6", "128"), "scopeid", 0)))
}

func (m *module) userInfo(call goja.FunctionCall) goja.Value {
	encoding := realm.Get(call.Argument(0), "encoding")
	text := func(s string) goja.Value {
		switch {
		case !goja.IsString(encoding):
			return m.String(s)
		case encoding.String() == "buffer":
			return m.Buffer([]byte(s))
		}
		return m.Invoke(m.Buffer([]byte(s)), "toString", encoding)
	}
	return m.Assign(m.CreateObject(nil),
		"uid", vfs.UID, "gid", vfs.GID, "username", text(userName), "homedir", text(homeDir), "shell", text("/bin/sh"))
}
