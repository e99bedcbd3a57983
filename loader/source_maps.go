package loader

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

const sourceMapSupport = "internal/bootstrap/source_map_support"

// noteSourceMap tells findSourceMap of a module that is about to run, if source maps are on.
func (m *Modules) noteSourceMap(name, source string) {
	if !m.HasLoaded(sourceMapSupport) && !m.Options.On("enable-source-maps") && !m.Options.On("experimental-transform-types") {
		return
	}
	const marker = "# sourceMappingURL="
	if start := strings.LastIndex(source, marker); start >= 0 {
		for mapURL := range strings.FieldsSeq(source[start+len(marker):]) {
			m.Invoke(m.Builtin(sourceMapSupport), "remember", m.String(name), m.String(mapURL), m.String(source))
			break
		}
	}
}

// originalLocation returns the place in an original source that a source map gives, or else site.
func (p *Process) originalLocation(site engine.Location) engine.Location {
	if site.File == "" || !p.HasLoaded(sourceMapSupport) {
		return site
	}
	found := p.Invoke(p.Builtin(sourceMapSupport), "findOriginalLine", p.String(site.File), p.ToValue(site.Line), p.ToValue(site.Column))
	if goja.IsUndefined(found) {
		return site
	}
	return engine.Location{
		File: realm.Get(found, "file").String(), SourceLine: realm.Get(found, "text").String(),
		Line: int(realm.Get(found, "line").ToInteger()), Start: int(realm.Get(found, "offset").ToInteger()), Length: 1,
	}
}
