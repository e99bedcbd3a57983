package loader

import (
	"strings"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/trace"
)

const (
	// tracedSourceLimit bounds the bytes of a module's source that one event carries.
	tracedSourceLimit = 16 << 10
	// positionDepth is how many frames of built-ins may lie above the program's own line.
	positionDepth = 12
)

// note adds an event to the trace, if one is being recorded, with the time and the running line.
func (p *Process) note(event trace.Event) {
	if !p.Trace.On() {
		return
	}
	if event.At == nil && p.Runtime != nil {
		event.At = p.position()
	}
	event.Time = float64(p.Loop.Clock.Elapsed().Microseconds()) / float64(time.Millisecond/time.Microsecond)
	p.Trace.Add(event)
}

// position returns the innermost running line that is not a built-in's, or nil.
func (p *Process) position() *trace.Position {
	for _, depth := range [...]int{1, positionDepth} { // it is usually the first, and each frame costs a search
		for _, site := range engine.CallSites(p.Runtime, depth) {
			if site.File != "" && !strings.HasPrefix(site.File, "node:") {
				return &trace.Position{File: strings.TrimPrefix(site.File, "file://"), Line: site.Line, Column: site.Column}
			}
		}
	}
	return nil
}

// listenerCount counts the listeners of a process event without running any of the program.
func (p *Process) listenerCount(event string) int {
	listeners := peek(peek(p.Object, "_events"), event)
	if engine.IsFunction(listeners) {
		return 1
	}
	return int(peek(listeners, "length").ToInteger())
}

// plainText returns a string as it is, and "" for anything else.
func plainText(v goja.Value) string {
	if !goja.IsString(v) {
		return ""
	}
	return v.String()
}

func clip(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:limit], "") + "…"
}
