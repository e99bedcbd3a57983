package loader

import (
	"path"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/resolve"
)

// Node's loader is made of async functions, so a fixed number of promise jobs pass between its
// steps. Programs see that in how an import interleaves with other promises and other imports.
const (
	jobsToReportLoadFailure = 4
	jobsToLink              = 5 // and jobsPerLevel for each level of the graph
	jobsPerLevel            = 2
	jobsIfLinked            = 2
	jobsToReportLinkFailure = 4
	jobsToSettle            = 4
)

// importDynamically is import().
func (m *Modules) importDynamically(referrer string, request engine.ModuleRequest) *goja.Object {
	promise, fulfil, reject := engine.NewPromise(m.Runtime)
	parentURL := m.referrerURL(referrer)
	start := func() {
		m.runImport(func(g *graphLoad) *esModule { return g.request(parentURL, request) },
			func(module *esModule) { fulfil(module.Namespace()) }, reject)
	}
	if !m.HasLoaded("diagnostics_channel") { // so nothing can have subscribed
		start()
		return promise
	}
	channel := m.Invoke(m.Builtin("diagnostics_channel"), "tracingChannel", m.String("module.import"))
	message := m.Assign(m.CreateObject(nil), "parentURL", parentURL, "url", request.Specifier)
	return m.Invoke(channel, "tracePromise", m.Function("", 0, func(goja.FunctionCall) goja.Value {
		start()
		return promise
	}), message).ToObject(m.Runtime)
}

// referrerURL returns the URL of the code that was compiled under a name.
func (m *Modules) referrerURL(name string) string {
	switch {
	case path.IsAbs(name):
		return resolve.FileURL(name)
	case strings.HasPrefix(name, "node:"):
		return resolve.FileURL(m.workingFolder())
	case strings.Contains(name, ":"):
		return name
	}
	return resolve.FileURL(m.Resolver.Absolute(name))
}

// runImport loads a graph now, runs it soon, and then calls done or failed.
func (m *Modules) runImport(root func(*graphLoad) *esModule, done func(*esModule), failed func(reason goja.Value)) {
	var module *esModule
	fail := func(jobs int, reason goja.Value) { m.afterJobs(jobs, func() { failed(reason) }) }
	if thrown := m.Try(func() { module = m.loadGraph(false, root) }); thrown != nil {
		fail(jobsToReportLoadFailure, thrown.Value())
		return
	}
	delay := jobsIfLinked
	if !module.IsLinked() {
		delay = jobsToLink + jobsPerLevel*module.height()
	}
	m.afterJobs(delay, func() {
		if err := m.link(module); err != nil {
			fail(jobsToReportLinkFailure, err)
			return
		}
		var outcome *goja.Object
		m.inFrame("evaluate", func() { outcome = module.Evaluate() })
		engine.Await(m.Runtime, outcome, func(goja.Value) {
			m.afterJobs(jobsToSettle, func() { done(module) })
		}, func(reason goja.Value) {
			m.explainMissingCommonJS(module, reason)
			fail(jobsToSettle, reason)
		})
	})
}

// height returns the number of levels that a depth-first search finds beneath the module.
func (e *esModule) height() (height int) {
	type place struct {
		*esModule
		depth int
	}
	seen := map[*esModule]bool{}
	for stack := []place{{e, 0}}; len(stack) > 0; {
		top := stack[len(stack)-1]
		if stack = stack[:len(stack)-1]; seen[top.esModule] {
			continue
		}
		seen[top.esModule], height = true, max(height, top.depth)
		for i := len(top.dependencies) - 1; i >= 0; i-- {
			stack = append(stack, place{top.dependencies[i], top.depth + 1})
		}
	}
	return height
}

// afterJobs runs step as the last of a chain of promise jobs. A trace shows only that one.
func (m *Modules) afterJobs(count int, step func()) {
	if count <= 1 {
		m.queueMicrotask("import", step)
		return
	}
	m.queues.microtasks.push(job{scope{p: m.Process, async: m.Async}, func() { m.afterJobs(count-1, step) }})
}
