package goja

import (
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/unistring"
)

type hostModuleRequest = struct {
	Specifier   string
	Attributes  [][2]string
	SourcePhase bool
	// Line and Column count from 1. They are 0 for import().
	Line, Column int
}

func init() {
	provide("CompileModule", compileModule)
	provide("NewModule", func(r *Runtime, program *Program, initMeta func(*Object)) any {
		return &moduleRecord{
			r: r, program: program, moduleCode: program.module, initMeta: initMeta,
			dependencies: make([]*moduleRecord, len(program.module.requests)),
			forwarded:    map[unistring.String]*Value{},
		}
	})
	provide("Tokenize", parser.Tokenize)
	provide("Await", (*Runtime).awaitThen)
	provide("NewPromise", func(r *Runtime) (promise *Object, fulfil, reject func(Value)) {
		capability := r.newPromiseCapability(r.getPromise())
		return capability.promise, capability.resolve, capability.reject
	})
	provide("SetImporter", func(r *Runtime, importer hostImporter) { r.hostImport = importer })
}

type moduleStatus uint8

const (
	moduleUnlinked moduleStatus = iota
	moduleLinked
	moduleEvaluating
	moduleEvaluatingAsync
	moduleEvaluated
)

// A moduleRecord is a module in one runtime. Its exported methods make it an engine.Module.
type moduleRecord struct {
	r *Runtime
	*moduleCode
	status moduleStatus
	// dependencies has a module for each request.
	dependencies []*moduleRecord
	// slots is the environment.
	slots     []Value
	namespace Value
	// forwarded remembers the slot that each of the forwards has led to.
	forwarded map[unistring.String]*Value
	// starProviders lists, for each name that `export *` brings in, the dependencies that have it.
	starProviders map[unistring.String][]*moduleRecord

	// A module has either a program or a function that sets its exports.
	program    *Program
	synthesize func()
	body       asyncRunner
	meta       *Object
	initMeta   func(*Object)
	observer   func(stage string)

	moduleEvaluation
}

func (m *moduleRecord) Requests() []hostModuleRequest {
	requests := make([]hostModuleRequest, len(m.requests))
	for i, from := range m.requests {
		requests[i] = hostModuleRequest{Specifier: from.Specifier, Attributes: from.Attributes, SourcePhase: from.SourcePhase}
		requests[i].Line, requests[i].Column = m.program.src.Locate(int(from.Idx) - 1)
	}
	return requests
}

func (m *moduleRecord) Satisfy(request int, dependency any) {
	m.dependencies[request] = dependency.(*moduleRecord)
}

func (m *moduleRecord) Observe(observer func(stage string)) { m.observer = observer }

func (m *moduleRecord) HasTopLevelAwait() bool { return m.awaits }

func (m *moduleRecord) IsLinked() bool { return m.status != moduleUnlinked }

func (m *moduleRecord) IsEvaluating() bool { return m.status == moduleEvaluating }

func (m *moduleRecord) Failure() Value {
	if m.failure == nil {
		return nil
	}
	return m.failure.val
}

func (m *moduleRecord) IsAsync() (async bool) {
	m.walk(func(*moduleRecord) bool { return !async }, func(each *moduleRecord) { async = async || each.awaits })
	return async
}

func (m *moduleRecord) StalledAwaits() (stalled []hostLocation) {
	isPending := func(each *moduleRecord) bool { return each.status == moduleEvaluatingAsync }
	m.walk(isPending, func(each *moduleRecord) {
		if each.awaits && each.pendingDependencies == 0 && each.asyncOrder != 0 {
			at, _ := codePoint{each.program, each.body.gen.ctx.pc - 1}.location()
			stalled = append(stalled, at)
		}
	})
	return stalled
}

// walk visits, dependencies first, the modules that can be reached from m through wanted ones.
func (m *moduleRecord) walk(wanted func(*moduleRecord) bool, visit func(*moduleRecord)) {
	type frame struct {
		module *moduleRecord
		next   int
	}
	if !wanted(m) {
		return
	}
	seen := map[*moduleRecord]bool{m: true}
	for path := []frame{{module: m}}; len(path) > 0; {
		top := &path[len(path)-1]
		if top.next == len(top.module.dependencies) {
			visit(top.module)
			path = path[:len(path)-1]
			continue
		}
		dependency := top.module.dependencies[top.next]
		top.next++
		if !seen[dependency] && wanted(dependency) {
			seen[dependency] = true
			path = append(path, frame{module: dependency})
		}
	}
}
