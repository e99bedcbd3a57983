// Package cjsexports finds the names that an ES module can import from a CommonJS module.
//
// Node decides them before the module runs, by looking for a fixed set of token patterns. Finding
// more than Node does would be as wrong as finding fewer.
package cjsexports

import (
	"slices"

	"nodeglass/loader/engine"
)

// Exports is what a source shows of its exports.
type Exports struct {
	// Names may hold a name more than once.
	Names []string
	// Reexports holds the requests whose exports are passed on.
	Reexports []string
}

type finder struct {
	Exports
	cursor
	depth int
	// required gives the request behind each top-level `var x = require('request')`.
	required map[string]string
}

// Find reads the exports off a source.
func Find(source string) Exports {
	f := finder{required: map[string]string{}}
	tokens := engine.Tokenize(source)
	for i, token := range tokens {
		f.rest = tokens[i+1:]
		f.look(token.Text, i == 0 || tokens[i-1].Text != ".")
	}
	return f.Exports
}

// look tries the patterns that start with a token. Names count only where they are variables.
func (f *finder) look(token string, isVariable bool) {
	switch token {
	case "(", "{":
		f.depth++
	case ")", "}":
		f.depth--
	case "__export", "__exportStar":
		if f.depth == 0 && f.skip("(") {
			f.reexportRequired()
		}
	}
	if !isVariable {
		return
	}
	switch token {
	case "exports":
		f.afterExports()
	case "module":
		if f.skip(". exports =") {
			f.afterAssignment()
		} else if f.skip(". exports") {
			f.afterExports()
		}
	case "Object":
		if f.skip(". defineProperty (") {
			f.afterDefineProperty()
		} else if f.depth == 0 && f.skip(". keys (") {
			f.afterKeys()
		}
	case "var", "let", "const":
		if f.depth == 0 {
			f.afterDeclaration()
		}
	}
}

// afterExports finds `.name =` and `['name'] =`.
func (f *finder) afterExports() {
	if (f.skip(". NAME") || f.skip("[ STRING ]")) && f.startsWith('=') {
		f.Names = append(f.Names, f.captured)
	}
}

// afterAssignment follows `module.exports =`, which undoes the earlier re-exports.
func (f *finder) afterAssignment() {
	f.Reexports = nil
	if !f.skip("{") {
		f.reexportRequired()
		return
	}
	for f.property() && f.skip(",") {
	}
}

// property reads one of an object literal, and reports whether it was simple enough to go on.
func (f *finder) property() bool {
	switch {
	case f.skip("..."):
		return f.reexportRequired() || f.skip("NAME")
	case f.skip("NAME :"), f.skip("STRING :"):
		name := f.captured
		isRequire := f.reexportRequired()
		if isRequire || f.skip("NAME") {
			f.Names = append(f.Names, name)
			return !isRequire
		}
		return false
	case f.skip("get NAME"):
		return false
	case f.skip("NAME"):
		f.Names = append(f.Names, f.captured)
		return true
	}
	return false
}

func (f *finder) reexportRequired() bool {
	found := f.skip("require ( STRING )")
	if found {
		f.Reexports = append(f.Reexports, f.captured)
	}
	return found
}

// afterDefineProperty accepts a value, or a getter so plain that it is safe to call.
func (f *finder) afterDefineProperty() {
	if !f.skipExports() || !f.skip(", STRING , {") {
		return
	}
	name := f.captured
	f.skip("enumerable : true ,")
	if f.skip("value :") || f.skipPlainGetter("[ STRING ]") {
		f.Names = append(f.Names, name)
	}
}

func (f *finder) skipExports() bool { return f.skip("exports") || f.skip("module . exports") }

func (f *finder) skipPlainGetter(subscript string) bool {
	if !f.skip("get") {
		return false
	}
	if f.skip(": function") {
		f.skip("NAME")
	}
	if !f.skip("( ) { return NAME") {
		return false
	}
	_ = f.skip(". NAME") || f.skip(subscript)
	return f.skip(";? } ,? } )")
}

func (f *finder) afterDeclaration() {
	if !f.skip("NAME =") {
		return
	}
	variable := f.captured
	f.skip("_interopRequireWildcard (")
	if f.skip("require ( STRING )") {
		f.required[variable] = f.captured
	}
}

// copyLoopGuards are the ways in which Babel and Rollup start the loop that stands for `export *`.
var copyLoopGuards = []string{
	"if ( NAME === STRING || NAME === STRING ) return ;?",
	"if ( NAME !== STRING )",
	"if ( NAME !== STRING && ! NAME . hasOwnProperty ( NAME ) )",
	"if ( NAME !== STRING && ! Object . prototype . hasOwnProperty . call ( NAME , NAME ) )",
	"if ( NAME !== STRING && ! Object . hasOwnProperty . call ( NAME , NAME ) )",
}

// afterKeys finds `Object.keys(x).forEach(function (key) { ... })` that copies x to the exports.
func (f *finder) afterKeys() {
	if !f.skip("NAME ) . forEach ( function (") {
		return
	}
	request, known := f.required[f.captured]
	if !known || !f.skip("NAME ) {") || !slices.ContainsFunc(copyLoopGuards, f.skip) {
		return
	}
	f.skip("if ( Object . prototype . hasOwnProperty . call ( NAME , NAME ) ) return ;?")
	_ = f.skip("if ( NAME in exports && exports [ NAME ] === NAME [ NAME ] ) return ;?") ||
		f.skip("if ( NAME in module . exports && module . exports [ NAME ] === NAME [ NAME ] ) return ;?")
	assigns := f.skipExports() && f.skip("[ NAME ] = NAME [ NAME ]")
	if assigns || f.skip("Object . defineProperty (") && f.skipExports() && f.skip(", NAME , { enumerable : true ,") && f.skipPlainGetter("[ NAME ]") {
		f.Reexports = append(f.Reexports, request)
	}
}
