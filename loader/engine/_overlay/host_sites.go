package goja

import "strings"

type hostCallSite = struct {
	File         string
	Line, Column int
	Function     string
}

// codePoint is an instruction of a program.
type codePoint struct {
	prg *Program
	pc  int
}

func init() {
	provide("CallSites", (*Runtime).hostCallSites)
	provide("ThrowSite", (*Exception).hostThrowSite)
	provide("ErrorSite", hostErrorSite)
}

// scriptFrames yields the running scripts and functions, innermost first, without the native ones.
func (vm *vm) scriptFrames(yield func(codePoint) bool) {
	if vm.prg != nil && vm.prg.src != nil && !yield(codePoint{vm.prg, vm.pc}) {
		return
	}
	for i := len(vm.callStack) - 1; i >= 0; i-- {
		if frame := &vm.callStack[i]; frame.prg != nil && frame.prg.src != nil && !yield(codePoint{frame.prg, frame.pc}) {
			return
		}
	}
}

func (vm *vm) currentPoint() codePoint {
	for point := range vm.scriptFrames {
		return point
	}
	return codePoint{}
}

func (p codePoint) location() (hostLocation, bool) {
	if p.prg == nil {
		return hostLocation{}, false
	}
	at := locate(p.prg.src, p.prg.sourceOffset(p.pc), 0)
	at.Length = 1
	return at, true
}

func (r *Runtime) hostCallSites(limit int) (sites []hostCallSite) {
	for point := range r.vm.scriptFrames {
		if len(sites) >= limit {
			break
		}
		site := hostCallSite{File: point.prg.src.Name(), Function: point.prg.funcName.String()}
		site.Line, site.Column = point.prg.src.Locate(point.prg.sourceOffset(point.pc))
		sites = append(sites, site)
	}
	return sites
}

func asErrorObject(v Value) *errorObject {
	if o, ok := v.(*Object); ok {
		err, _ := o.self.(*errorObject)
		return err
	}
	return nil
}

// hidesSource is true of built-ins, whose lines mean nothing to a user. That of an unhandled 'error' event reads as Node's.
func hidesSource(prg *Program) bool {
	name := prg.src.Name()
	return strings.HasPrefix(name, "node:") && name != "node:events"
}

func (e *Exception) hostThrowSite() (hostLocation, bool) {
	if err := asErrorObject(e.val); e.thrownAt.prg == nil || err != nil && (err.faultySource != nil || hidesSource(e.thrownAt.prg)) {
		return hostErrorSite(e.val)
	}
	return e.thrownAt.location()
}

func hostErrorSite(v Value) (hostLocation, bool) {
	err := asErrorObject(v)
	if err == nil {
		return hostLocation{}, false
	}
	if err.faultySource != nil {
		return *err.faultySource, true
	}
	for _, frame := range err.stack {
		if frame.hasSource() && !hidesSource(frame.prg) {
			return codePoint{frame.prg, frame.pc}.location()
		}
	}
	return hostLocation{}, false
}
