package loader

import (
	"strings"

	"github.com/dop251/goja"
)

// This file holds the places where the CommonJS loader meets ES modules and TypeScript.

// defineModuleStatics adds the members of Module that concern them.
func (m *Modules) defineModuleStatics() {}

// importEntry starts the entry file through import, and reports whether it had to.
func (m *Modules) importEntry(entry string) bool { return false }

// evaluateAsModule runs the source of -e or standard input as a module, and reports whether it had to.
func (m *Modules) evaluateAsModule(name, source string) bool { return false }

// looksLikeModule reports whether a source that failed to compile as CommonJS is to be run as a module.
func (m *Modules) looksLikeModule(filename, source string, failure error) bool { return false }

// requireModule loads an ES module into a CommonJS module's exports.
func (m *Modules) requireModule(module *goja.Object, filename, source string) {
	m.checkModule(filename, source)
}

// checkModule compiles an ES module and runs nothing.
func (m *Modules) checkModule(filename, source string) {
	panic(m.Unsupported(filename, "it is an ES module"))
}

// refuseModuleCycle throws if an unfinished module in the cache is an ES module.
func (m *Modules) refuseModuleCycle(module, parent goja.Value) {}

// stripTypes turns TypeScript into JavaScript, and its format into JavaScript's.
func (m *Modules) stripTypes(filename, source, format string) (string, string) {
	if strings.HasSuffix(format, "typescript") {
		panic(m.Unsupported(filename, "it is TypeScript"))
	}
	return source, format
}
