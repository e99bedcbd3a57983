package goja

import "slices"

// moduleEvaluation holds the fields that the specification's evaluation algorithm keeps for a module.
type moduleEvaluation struct {
	failure *Exception
	// ancestorIndex finds the cycles, as in Tarjan's algorithm.
	ancestorIndex int
	cycleRoot     *moduleRecord
	// asyncOrder ranks the modules that are waiting or awaiting. It is 0 for all others.
	asyncOrder          int
	pendingDependencies int
	asyncParents        []*moduleRecord
	outcome             *promiseCapability
}

// Evaluate runs m after its dependencies, each at most once, and returns a promise of the end.
func (m *moduleRecord) Evaluate() *Object {
	if m.cycleRoot != nil && m.status >= moduleEvaluatingAsync {
		m = m.cycleRoot
	}
	if m.outcome != nil {
		return m.outcome.promise
	}
	m.outcome = m.r.newPromiseCapability(m.r.getPromise())
	m.outcome.promise.self.(*Promise).handled = true // whoever evaluates a module answers for its failure
	var search moduleSearch
	if ex := m.r.vm.try(func() { search.evaluate(m) }); ex != nil {
		for _, each := range search.stack {
			each.status, each.failure = moduleEvaluated, ex
		}
		m.outcome.reject(ex.val)
	} else if m.asyncOrder == 0 {
		m.outcome.resolve(_undefined)
	}
	return m.outcome.promise
}

// A moduleSearch is the depth-first search of one call of Evaluate.
type moduleSearch struct {
	stack   []*moduleRecord
	visited int
}

func (s *moduleSearch) evaluate(m *moduleRecord) {
	if m.failure != nil {
		panic(m.failure)
	}
	if m.status != moduleLinked {
		return
	}
	index, depth := s.visited, len(s.stack)
	m.status, m.ancestorIndex = moduleEvaluating, index
	s.visited++
	s.stack = append(s.stack, m)

	m.r.vm.descend()
	for _, dependency := range m.dependencies {
		s.evaluate(dependency)
		m.dependOn(dependency)
	}
	m.r.vm.ascend()

	if m.pendingDependencies > 0 || m.awaits {
		m.r.asyncModuleCount++
		m.asyncOrder = m.r.asyncModuleCount
	}
	if m.pendingDependencies == 0 {
		m.execute()
	}
	if m.ancestorIndex < index {
		return
	}
	for _, member := range s.stack[depth:] {
		member.status, member.cycleRoot = moduleEvaluated, m
		if member.asyncOrder != 0 {
			member.status = moduleEvaluatingAsync
		}
	}
	s.stack = s.stack[:depth]
}

func (m *moduleRecord) dependOn(dependency *moduleRecord) {
	if dependency.status == moduleEvaluating {
		m.ancestorIndex = min(m.ancestorIndex, dependency.ancestorIndex)
	} else if dependency = dependency.cycleRoot; dependency.failure != nil {
		panic(dependency.failure)
	}
	if dependency.asyncOrder != 0 {
		m.pendingDependencies++
		dependency.asyncParents = append(dependency.asyncParents, m)
	}
}

// execute runs m's own code: all of it, or up to its first await.
func (m *moduleRecord) execute() {
	m.notify("entered")
	if m.awaits {
		m.body.promiseCap = m.r.newPromiseCapability(m.r.getPromise())
		m.r.awaitValue(m.body.promiseCap.promise, nil, m.finishAsync)
		v, suspension, ex := m.body.gen.next(nil)
		m.body.step(v, suspension == resultNormal, ex)
		m.notify("left")
		return
	}
	var ex *Exception
	if m.program == nil {
		ex = m.r.vm.try(m.synthesize)
	} else {
		_, _, ex = m.body.gen.next(nil)
	}
	m.failure = ex
	m.notify("left")
	m.notify("finished")
	if ex != nil {
		panic(ex)
	}
}

func (m *moduleRecord) notify(stage string) {
	if m.observer != nil {
		m.observer(stage)
	}
}

func (m *moduleRecord) finishAsync(result completion) {
	if result.kind == completionThrow {
		m.failAsync(&Exception{val: result.value})
	}
	m.notify("finished")
	if m.status == moduleEvaluated {
		return
	}
	m.succeedAsync()
	for _, ready := range m.releaseAncestors() {
		if ready.status == moduleEvaluated {
			continue
		}
		if ex := m.r.vm.try(ready.execute); ex != nil {
			ready.failAsync(ex)
		} else if !ready.awaits {
			ready.succeedAsync()
		}
	}
}

func (m *moduleRecord) succeedAsync() {
	m.status, m.asyncOrder = moduleEvaluated, 0
	if m.outcome != nil {
		m.outcome.resolve(_undefined)
	}
}

func (m *moduleRecord) failAsync(ex *Exception) {
	for stack := []*moduleRecord{m}; len(stack) > 0; {
		each := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		if each.status == moduleEvaluated {
			continue
		}
		each.status, each.asyncOrder, each.failure = moduleEvaluated, 0, ex
		if each.outcome != nil {
			each.outcome.reject(ex.val)
		}
		for _, parent := range slices.Backward(each.asyncParents) {
			stack = append(stack, parent)
		}
	}
}

// releaseAncestors returns the modules that were waiting only for m, in the order that they run.
func (m *moduleRecord) releaseAncestors() (ready []*moduleRecord) {
	for finished := []*moduleRecord{m}; len(finished) > 0; finished = finished[1:] {
		for _, parent := range finished[0].asyncParents {
			if parent.failure != nil || parent.cycleRoot.failure != nil {
				continue
			}
			if parent.pendingDependencies--; parent.pendingDependencies > 0 {
				continue
			}
			ready = append(ready, parent)
			if !parent.awaits {
				finished = append(finished, parent)
			}
		}
	}
	slices.SortFunc(ready, func(a, b *moduleRecord) int { return a.asyncOrder - b.asyncOrder })
	return ready
}
