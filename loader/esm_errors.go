package loader

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// This file holds the advice that Node adds to the errors of ES modules.

// link connects a graph's imports, or returns the SyntaxError that says which one leads nowhere.
func (m *Modules) link(module *esModule) goja.Value {
	failure := module.Link()
	if failure == nil {
		return nil
	}
	message := failure.Message
	for _, each := range m.imports.cache {
		if each.format == "commonjs" && each.Module == failure.Exporter {
			message = missingCommonJSExport(failure)
		}
	}
	var err *goja.Object
	m.inFrame("link", func() {
		err = (&engine.CompileError{Message: message, Location: failure.Location}).SyntaxError(m.Runtime)
	})
	m.Set(err, "stack", Arrow(failure.Location)+strings.TrimPrefix(realm.Get(err, "stack").String(), Arrow(failure.Location)+"\n"))
	m.recordFailure(err)
	return err
}

func missingCommonJSExport(failure *engine.LinkFailure) string {
	message := fmt.Sprintf("Named export '%s' not found. The requested module '%s' is a CommonJS module, "+
		"which may not support all module.exports as named exports.\n"+
		"CommonJS modules can always be imported via the default export, for example using:\n\n"+
		"import pkg from '%[2]s';\n", failure.Name, failure.Specifier)
	line := failure.Location.SourceLine
	if start, end := strings.Index(line, "{"), strings.LastIndex(line, "}"); start >= 0 && end > start {
		message += "const " + strings.ReplaceAll(line[start:end+1], " as ", ": ") + " = pkg;\n"
	}
	return message
}

var commonJSReplacements = map[string]string{
	"require":    "replace require() with import",
	"module":     "use export instead of module.exports/exports",
	"exports":    "use export instead of module.exports/exports",
	"__filename": "use import.meta.filename instead",
	"__dirname":  "use import.meta.dirname instead",
}

// explainMissingCommonJS extends "require is not defined" and its like.
func (m *Modules) explainMissingCommonJS(module *esModule, reason goja.Value) {
	if engine.KindOf(reason) != engine.KindError || realm.Get(reason, "name").String() != "ReferenceError" {
		return
	}
	err, original := reason.(*goja.Object), realm.Get(reason, "message").String()
	name, isUndefined := strings.CutSuffix(original, " is not defined")
	if !isUndefined || !slices.Contains(moduleParameters, name) {
		return
	}
	message := original + " in ES module scope" + choose(name == "require", ", you can use import instead", "")
	filename := m.filenameOf(module.url)
	if module.HasTopLevelAwait() {
		message = fmt.Sprintf("Cannot determine intended module format because both '%s' and top-level await are present. "+
			"If the code is intended to be CommonJS, wrap await in an async function. "+
			"If the code is intended to be an ES module, %s.", name, commonJSReplacements[name])
		m.Set(err, "code", "ERR_AMBIGUOUS_MODULE_SYNTAX")
	} else if pkg, _ := m.Resolver.Scope(filename); pkg != nil && pkg.Type == "module" && strings.HasSuffix(filename, ".js") {
		message += fmt.Sprintf("\nThis file is being treated as an ES module because it has a '.js' file extension and '%s' "+
			`contains "type": "module". To treat it as a CommonJS script, rename it to use the '.cjs' file extension.`, pkg.Path)
	}
	m.Assign(err, "stack", strings.Replace(realm.Get(err, "stack").String(), original, message, 1), "message", message)
}

// warnOfModuleSyntax does not wait for the next tick, as the syntax error may end the process first.
func (m *Modules) warnOfModuleSyntax(filename string) {
	warning := m.NewError(realm.Error, "Failed to load the ES module: "+filename+
		`. Make sure to set "type": "module" in the nearest package.json file or use the .mjs extension.`)
	m.Emit("warning", m.Assign(warning, "name", "Warning"))
}
