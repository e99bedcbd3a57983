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
		"internal/perf/samples": loader.Binding(sampleMethods),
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

// sinceOrigin converts a time on the thread's own clock.
func sinceOrigin(p *loader.Process, d time.Duration) goja.Value {
	return milliseconds(p, d+p.ClockOffset)
}

var methods = realm.Methods[*loader.Process]{
	"now":  func(p *loader.Process, _ goja.FunctionCall) goja.Value { return sinceOrigin(p, p.Loop.Clock.Read()) },
	"idle": func(p *loader.Process, _ goja.FunctionCall) goja.Value { return milliseconds(p, p.Loop.Idle()) },
	"origin": func(p *loader.Process, _ goja.FunctionCall) goja.Value {
		return p.ToValue(float64(p.TimeOrigin.UnixMicro()) / 1000)
	},
	// milestone(name) gives -1 for a stage that is still to come.
	"milestone": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		if reached, found := p.Milestones[call.Argument(0).String()]; found {
			return sinceOrigin(p, reached)
		}
		return p.ToValue(-1)
	},
}
