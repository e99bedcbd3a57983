// Package wasmtune makes the WebAssembly that Go's linker writes smaller and faster.
//
// Go's code for a call or a jump is long, because a goroutine must be able to resume anywhere, and each place has a
// number of its own, which compresses badly. Here jumps become direct (jumps.go), the stack pointer becomes an
// argument (calls.go), and only the places that need a number keep one. The runtime's table of functions is then
// written anew for those numbers (function_table.go).
package wasmtune

import (
	"errors"
	"fmt"
	"go/version"
	"runtime"
)

// knowsToolchain reports whether this is the release of Go whose code and tables are described here.
func knowsToolchain() bool { return version.Lang(runtime.Version()) == "go1.26" }

// Tune returns a module that does the same. What another release of Go has built is returned as it is.
func Tune(linked []byte) ([]byte, error) {
	if !knowsToolchain() {
		return linked, nil
	}
	m, err := readModule(linked)
	if err != nil {
		return nil, err
	}
	table, err := readFunctionTable(m.memory)
	if err != nil {
		return nil, err
	}
	if len(table.records) != len(m.functions) {
		return nil, errors.New("the runtime's table does not list the module's functions")
	}
	m.sigpanic = m.functions[table.indexOf("runtime.sigpanic")]
	if err := widenBuckets(m.functions[table.indexOf("runtime.findfunc")]); err != nil {
		return nil, err
	}
	for i, f := range m.functions {
		record := table.records[i]
		if !f.hasGoConvention {
			// It keeps its numbers, of which it has fewer than instructions.
			for place := range f.code {
				record.oldPlaces = append(record.oldPlaces, int64(place))
			}
			f.adaptToCalls(m)
			if width, compares := comparisons[record.name]; compares {
				f.skipEqualWords(width)
			}
			continue
		}
		places := &places{function: record.address, deferReturn: record.deferReturn}
		if err := f.rewrite(m, places); err != nil {
			return nil, fmt.Errorf("%s: %w", record.name, err)
		}
		record.oldPlaces, record.deferReturn = places.old, places.deferReturn
	}
	table.write()
	return m.encode(), nil
}

func (f *function) rewrite(m *module, places *places) error {
	dispatch := f.takeDispatch(places)
	if err := f.passStackPointer(m, dispatch); err != nil {
		return err
	}
	dispatch.keepDeferReturn()
	f.jumpDirectly(dispatch)
	f.code = tighten(withoutIdleBlocks(tighten(f.code)))
	return nil
}
