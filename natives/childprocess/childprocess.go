// Package childprocess is the child_process module, and the IPC channel of a forked child.
package childprocess

import (
	"embed"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/natives/childprocess/proc"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "child_process",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"child_process":                  {Native: newModule},
		"internal/child_process/binding": loader.Binding(binding),
	},
}

// Host is what this package needs of loader.Config.Host.
type Host interface {
	proc.Spawner
	// Stream returns what a descriptor of the process referred to when it started.
	Stream(fd int) proc.Stream
}

var (
	members  = []string{"ChildProcess", "exec", "execFile", "execFileSync", "execSync", "fork", "spawn", "spawnSync"}
	scriptOf = map[string]string{
		"ChildProcess": "child", "spawn": "spawn", "fork": "spawn", "exec": "exec", "execFile": "exec",
		"spawnSync": "sync", "execSync": "sync", "execFileSync": "sync",
	}
)

// newModule loads no script: many packages require this module and never use it.
func newModule(p *loader.Process) *goja.Object {
	exports := p.NewObject()
	p.Lazy(exports, members, realm.Plain, func(name string) goja.Value {
		return realm.Get(p.Builtin("internal/child_process/"+scriptOf[name]), name)
	})
	return exports
}

var binding = realm.Methods[*loader.Process]{
	"spawn":         spawn,
	"spawnSync":     spawnSync,
	"parentChannel": parentChannel,
	"signalNumber": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.ToValue(int(signalOf(p, call.Argument(0))))
	},
}

func hostOf(p *loader.Process) Host {
	host, ok := p.Host.(Host)
	if !ok {
		panic(p.Unsupported("child_process", "this process runs outside a sandbox"))
	}
	return host
}
