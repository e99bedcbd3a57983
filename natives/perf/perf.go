// Package perf is perf_hooks and the global performance.
package perf

import (
	"embed"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "perf",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"perf_hooks":            {Script: "perf_hooks.js"},
		"internal/perf/binding": loader.Binding(methods),
	},
	Globals: map[string][]string{
		"internal/perf/performance": {"performance", "Performance"},
		"internal/perf/timeline": {
			"PerformanceEntry", "PerformanceMark", "PerformanceMeasure", "PerformanceObserver",
			"PerformanceObserverEntryList", "PerformanceResourceTiming",
		},
	},
}

func milliseconds(p *loader.Process, d time.Duration) goja.Value {
	return p.ToValue(float64(d) / float64(time.Millisecond))
}

var methods = realm.Methods[*loader.Process]{
	"now":  func(p *loader.Process, _ goja.FunctionCall) goja.Value { return milliseconds(p, p.Loop.Clock.Read()) },
	"idle": func(p *loader.Process, _ goja.FunctionCall) goja.Value { return milliseconds(p, p.Loop.Idle()) },
	"origin": func(p *loader.Process, _ goja.FunctionCall) goja.Value {
		return p.ToValue(float64(p.Loop.Clock.Origin().UnixMicro()) / 1000)
	},
}
