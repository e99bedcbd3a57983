// Package v8 is the part of Node's v8 that does not depend on the engine being V8.
package v8

import (
	"embed"
	"runtime"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package provides v8.
var Package = loader.Package{
	Name:    "v8",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{"v8": {Native: exports}},
}

const (
	notV8 = "the engine is not V8"
	// addressSpace is all the memory that WebAssembly can have.
	addressSpace = 1 << 32
)

func exports(p *loader.Process) *goja.Object {
	o := p.Record("Serializer", newSerializerClass(p), "Deserializer", newDeserializerClass(p))
	p.Lazy(o, []string{"DefaultSerializer", "DefaultDeserializer", "serialize", "deserialize"}, realm.Plain, func(name string) goja.Value {
		return realm.Get(p.Builtin("internal/v8/defaults"), name)
	})
	p.Method(o, "getHeapStatistics", 0, func(goja.FunctionCall) goja.Value { return heapStatistics(p) })
	p.Method(o, "isStringOneByteRepresentation", 1, func(call goja.FunctionCall) goja.Value {
		p.WantString(call.Argument(0), "content")
		_, units := engine.StringUnits(call.Argument(0).(goja.String))
		return p.ToValue(!slices.ContainsFunc(units, func(unit uint16) bool { return unit > 0xFF }))
	})
	p.Refuse(o, "v8", notV8, "cachedDataVersionTag getHeapSnapshot getHeapSpaceStatistics getHeapCodeStatistics"+
		" getCppHeapStatistics setFlagsFromString takeCoverage stopCoverage writeHeapSnapshot queryObjects"+
		" setHeapSnapshotNearHeapLimit GCProfiler startCpuProfile")
	p.Lazy(o, []string{"promiseHooks"}, realm.Plain, func(string) goja.Value { return p.Builtin("internal/async_hooks/promise_hooks") })
	snapshot := p.NewObject()
	for _, name := range []string{"addSerializeCallback", "addDeserializeCallback", "setDeserializeMainFunction"} {
		p.Method(snapshot, name, 2, func(goja.FunctionCall) goja.Value {
			panic(p.Coded(realm.Error, "ERR_NOT_BUILDING_SNAPSHOT", "Operation cannot be invoked when not building startup snapshot"))
		})
	}
	p.Method(snapshot, "isBuildingSnapshot", 0, func(goja.FunctionCall) goja.Value { return p.ToValue(false) })
	return p.Assign(o, "startupSnapshot", snapshot)
}

// heapStatistics describes Go's heap, which all the processes of a worker share.
func heapStatistics(p *loader.Process) *goja.Object {
	var heap runtime.MemStats
	runtime.ReadMemStats(&heap)
	return p.Record("total_heap_size", heap.HeapSys, "total_heap_size_executable", 0, "total_physical_size", heap.HeapSys-heap.HeapReleased,
		"total_available_size", addressSpace-min(heap.HeapAlloc, addressSpace), "used_heap_size", heap.HeapAlloc, "heap_size_limit", addressSpace,
		"malloced_memory", 0, "peak_malloced_memory", 0, "does_zap_garbage", 0, "number_of_native_contexts", 1,
		"number_of_detached_contexts", 0, "total_global_handles_size", 0, "used_global_handles_size", 0, "external_memory", 0)
}
