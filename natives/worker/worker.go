// Package worker is worker_threads, with MessageChannel and BroadcastChannel.
package worker

import (
	"embed"
	"maps"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "worker",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"worker_threads":          {Native: newModule},
		"internal/worker/ports":   loader.Binding(portMethods),
		"internal/worker/threads": loader.Binding(threadMethods),
	},
	Globals: map[string][]string{"worker_threads": {"BroadcastChannel", "MessageChannel", "MessagePort"}},
}

// moduleOf says which module has each of the members that are loaded on first use.
var moduleOf = map[string]string{
	"BroadcastChannel":         "internal/worker/broadcast",
	"MessageChannel":           "internal/worker/port",
	"MessagePort":              "internal/worker/port",
	"receiveMessageOnPort":     "internal/worker/port",
	"postMessageToThread":      "internal/worker/questions",
	"locks":                    "internal/worker/locks",
	"Worker":                   "internal/worker/worker",
	"getEnvironmentData":       "internal/worker/self",
	"setEnvironmentData":       "internal/worker/self",
	"parentPort":               "internal/worker/self",
	"resourceLimits":           "internal/worker/self",
	"threadName":               "internal/worker/self",
	"workerData":               "internal/worker/self",
	"isMarkedAsUntransferable": "internal/clone",
	"markAsUncloneable":        "internal/clone",
	"markAsUntransferable":     "internal/clone",
}

// newModule loads no script: most who require it want only isMainThread.
func newModule(p *loader.Process) *goja.Object {
	id := selfOf(p).id
	exports := p.Record("isInternalThread", false, "isMainThread", id == 0, "threadId", id,
		"SHARE_ENV", p.SymbolFor("nodejs.worker_threads.SHARE_ENV"))
	p.Lazy(exports, slices.Sorted(maps.Keys(moduleOf)), realm.Plain, func(name string) goja.Value {
		return realm.Get(p.Builtin(moduleOf[name]), name)
	})
	p.Refuse(exports, "worker_threads", "use a MessageChannel", "moveMessagePortToContext")
	return exports
}
