// Package worker is worker_threads.
package worker

import (
	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
)

// Package lists this folder's modules.
var Package = loader.Package{Modules: map[string]loader.Builtin{"worker_threads": {Native: newModule}}}

func newModule(p *loader.Process) *goja.Object {
	return p.Record("isMainThread", true, "isInternalThread", false, "threadId", 0, "threadName", "",
		"parentPort", realm.Null, "workerData", realm.Null, "resourceLimits", p.NewObject())
}
