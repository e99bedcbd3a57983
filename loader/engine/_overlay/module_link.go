package goja

import (
	"fmt"
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/unistring"
)

type hostLinkFailure = struct {
	Message  string
	Location hostLocation
	// When an export does not exist: the module that lacks it, its specifier, and the name.
	Exporter        any
	Specifier, Name string
}

// Link connects the imports of m and of all that it depends on, or changes no module's status.
func (m *moduleRecord) Link() *hostLinkFailure {
	var unlinked []*moduleRecord
	m.walk(func(each *moduleRecord) bool { return each.status == moduleUnlinked }, func(each *moduleRecord) {
		each.createEnvironment()
		unlinked = append(unlinked, each)
	})
	for _, each := range unlinked {
		if failure := each.connect(); failure != nil {
			return failure
		}
	}
	for _, each := range unlinked {
		each.status = moduleLinked
	}
	return nil
}

// createEnvironment runs the program up to the point where it suspends for linking.
func (m *moduleRecord) createEnvironment() {
	if m.program == nil || m.slots != nil {
		return
	}
	f := m.r.newFunc("", 0, true)
	f.prg, f.stash = m.program, &m.r.global.stash
	f.prepareForVmCall(FunctionCall{This: _undefined})
	m.body = asyncRunner{f: f.val, gen: f.startGenerator(f.vmCall, 0)}
	m.slots = m.body.gen.ctx.stash.values
	m.slots[m.selfSlot] = moduleValue{moduleRecord: m}
}

func (m *moduleRecord) connect() *hostLinkFailure {
	for _, entry := range m.imports {
		var search exportSearch
		slot := search.follow(m, entry.ExternalName)
		if slot == nil {
			return search.failure
		}
		m.slots[entry.slot] = &importedBinding{slot: slot}
	}
	for _, name := range m.forwardOrder {
		var search exportSearch
		if search.resolve(m, name) == nil {
			return search.failure
		}
	}
	return nil
}

// An exportSearch is one run of the specification's ResolveExport.
type exportSearch struct {
	visited []exportOf
	// Why the last look-up found nothing.
	ambiguous, circular bool
	// failure blames the innermost reference that was at fault.
	failure *hostLinkFailure
}

type exportOf struct {
	module *moduleRecord
	name   unistring.String
}

// follow returns the slot that a reference in m leads to, or nil.
func (s *exportSearch) follow(m *moduleRecord, reference *ast.ExternalName) *Value {
	exporter := m.dependencies[reference.Request]
	if reference.Namespace {
		exporter.Namespace()
		return &exporter.namespace
	}
	slot := s.resolve(exporter, reference.Name)
	if slot != nil || s.failure != nil {
		return slot
	}
	specifier, name := m.requests[reference.Request].Specifier, reference.Name.String()
	s.failure = &hostLinkFailure{Location: locate(m.program.src, int(reference.From)-1, int(reference.To-reference.From))}
	switch {
	case s.ambiguous:
		s.failure.Message = fmt.Sprintf("The requested module '%s' contains conflicting star exports for name '%s'", specifier, name)
	case s.circular:
		s.failure.Message = fmt.Sprintf("Detected cycle while resolving name '%s' in '%s'", name, specifier)
	default:
		s.failure.Message = fmt.Sprintf("The requested module '%s' does not provide an export named '%s'", specifier, name)
		s.failure.Exporter, s.failure.Specifier, s.failure.Name = exporter, specifier, name
	}
	return nil
}

// resolve returns the slot that m exports under name, or nil.
func (s *exportSearch) resolve(m *moduleRecord, name unistring.String) *Value {
	if slot, ok := m.locals[name]; ok {
		return &m.slots[slot]
	}
	if slot := m.forwarded[name]; slot != nil {
		return slot
	}
	if s.circular = slices.Contains(s.visited, exportOf{m, name}); s.circular {
		return nil
	}
	s.visited = append(s.visited, exportOf{m, name})
	m.r.vm.descend()
	var slot *Value
	if reference := m.forwards[name]; reference != nil {
		slot = s.follow(m, reference)
		m.forwarded[name] = slot
	} else {
		slot = s.resolveStar(m, name)
	}
	m.r.vm.ascend()
	return slot
}

func (s *exportSearch) resolveStar(m *moduleRecord, name unistring.String) (found *Value) {
	for _, provider := range m.providers()[name] {
		slot := s.resolve(provider, name)
		if s.ambiguous = s.ambiguous || slot != nil && found != nil && slot != found; s.ambiguous {
			return nil
		}
		if slot != nil {
			found = slot
		}
		s.failure, s.circular = nil, false
	}
	return found
}

// providers indexes the star exports, so that a module that gathers hundreds links in linear time.
func (m *moduleRecord) providers() map[unistring.String][]*moduleRecord {
	if m.starProviders == nil && len(m.stars) > 0 {
		m.starProviders = map[unistring.String][]*moduleRecord{}
		for _, request := range m.stars {
			for _, name := range m.dependencies[request].exportedNames() {
				if name != "default" {
					m.starProviders[name] = append(m.starProviders[name], m.dependencies[request])
				}
			}
		}
	}
	return m.starProviders
}

// exportedNames returns each name that m may export, in no order. Some may fail to resolve.
func (m *moduleRecord) exportedNames() (names []unistring.String) {
	seenNames, seenModules := map[unistring.String]bool{}, map[*moduleRecord]bool{m: true}
	add := func(name unistring.String) {
		if !seenNames[name] {
			seenNames[name] = true
			names = append(names, name)
		}
	}
	for queue := []*moduleRecord{m}; len(queue) > 0; queue = queue[1:] {
		each := queue[0]
		for name := range each.locals {
			add(name)
		}
		for name := range each.forwards {
			add(name)
		}
		for _, request := range each.stars {
			if dependency := each.dependencies[request]; !seenModules[dependency] {
				seenModules[dependency] = true
				queue = append(queue, dependency)
			}
		}
	}
	return names
}
