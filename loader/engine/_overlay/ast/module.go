package ast

import (
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/unistring"
)

// DefaultBinding holds an anonymous default export. Being reserved, it collides with no variable.
const DefaultBinding = "default"

// Module is a parsed ES module. Its Body has plain declarations in place of the exported ones.
type Module struct {
	Program
	Requests []ModuleRequest
	Imports  []ImportEntry
	Exports  []ExportEntry
	// Stars holds the request of each `export * from`.
	Stars         []int
	TopLevelAwait bool
}

// ModuleRequest names a module that is imported.
type ModuleRequest struct {
	Specifier  string
	Attributes [][2]string
	// SourcePhase marks `import source`.
	SourcePhase bool
	Idx         file.Idx
}

// ExternalName refers to an export of a requested module, or to its namespace.
type ExternalName struct {
	Request   int
	Name      unistring.String
	Namespace bool
	// From and To delimit the text that an error about it underlines.
	From, To file.Idx
}

// ImportEntry is one imported binding.
type ImportEntry struct {
	Local *Identifier
	ExternalName
}

// ExportEntry exports either a binding of the module or something from another one.
type ExportEntry struct {
	Name     unistring.String
	Idx      file.Idx
	Local    unistring.String
	External *ExternalName
}

// ImportCall is `import(specifier, options)`.
type ImportCall struct {
	Import, RightParenthesis file.Idx
	Specifier, Options       Expression
	SourcePhase              bool
}

// ImportMeta is `import.meta`.
type ImportMeta struct{ From, To file.Idx }

func (*ImportCall) _expressionNode() {}
func (*ImportMeta) _expressionNode() {}

func (self *ImportCall) Idx0() file.Idx { return self.Import }
func (self *ImportMeta) Idx0() file.Idx { return self.From }

func (self *ImportCall) Idx1() file.Idx { return self.RightParenthesis + 1 }
func (self *ImportMeta) Idx1() file.Idx { return self.To }
