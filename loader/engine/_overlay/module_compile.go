package goja

import (
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"
	"github.com/dop251/goja/unistring"
)

// moduleBindingName holds the module itself, for import.meta. It must not be a valid identifier.
const moduleBindingName = " module"

// moduleCode is what linking needs to know of a compiled module. It belongs to no runtime.
//
// The module's program is that of a generator: it creates the environment and the hoisted
// functions, suspends for linking, and runs the body when it is resumed.
type moduleCode struct {
	requests []ast.ModuleRequest
	imports  []moduleImport
	// locals gives the slot in the environment of each export that the module declares.
	locals map[unistring.String]int
	// forwards holds the exports that come from other modules by name, and forwardOrder their order.
	forwards     map[unistring.String]*ast.ExternalName
	forwardOrder []unistring.String
	stars        []int
	selfSlot     int
	awaits       bool
}

type moduleImport struct {
	slot int
	*ast.ExternalName
}

func compileModule(url, source string) (program *Program, err error) {
	tree, err := parser.ParseModule(url, source)
	if err != nil {
		return nil, err
	}
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *CompilerSyntaxError:
			err = failure
		default:
			panic(failure)
		}
	}()
	c := newCompiler()
	c.compileModule(tree)
	return c.p, nil
}

func (c *compiler) compileModule(tree *ast.Module) {
	c.p.src = tree.File
	c.newScope()
	c.scope.dynamic, c.scope.strict = true, true
	c.newScope()
	// Like an arrow function, a module has variables but no arguments, super or new.target.
	s := c.scope
	s.funcType = funcArrow
	c.block = &block{typ: blockScope}
	enter := &enterFunc{funcType: s.funcType}
	c.emit(enter)

	s.createThisBinding().moveToStash()
	self, _ := s.bindNameLexical(moduleBindingName, true, 0)
	self.moveToStash()
	functions := c.declareModuleBindings(tree)
	c.checkExports(tree)
	c.compileFunctions(functions)
	c.emit(yieldEmpty)
	c.compileStatements(tree.Body, false)
	c.emit(loadUndef, ret)

	stashSize, stackSize := s.finaliseVarAlloc(0)
	enter.stashSize, enter.stackSize = uint32(stashSize), uint32(stackSize)
	if s.isDynamic() {
		enter.names = s.makeNamesMap()
	}
	c.p.module = describeModule(tree, s)
}

// declareModuleBindings returns the function declarations, which are lexical in a module.
func (c *compiler) declareModuleBindings(tree *ast.Module) []*ast.FunctionDeclaration {
	c.compileDeclList(tree.DeclarationList, false)
	for _, entry := range tree.Imports {
		b := c.createLexicalIdBinding(entry.Local.Name, true, int(entry.Local.Idx)-1)
		b.isImport = true
		b.moveToStash()
	}
	functions := c.extractFunctions(tree.Body)
	for _, declaration := range functions {
		name := declaration.Function.Name
		c.createLexicalIdBinding(name.Name, false, int(name.Idx)-1)
	}
	c.compileLexicalDeclarations(tree.Body, true)
	return functions
}

// checkExports also moves the exported bindings to where importers can reach them.
func (c *compiler) checkExports(tree *ast.Module) {
	seen := make(map[unistring.String]bool, len(tree.Exports))
	for _, entry := range tree.Exports {
		if seen[entry.Name] {
			c.throwSyntaxErrorf(int(entry.Idx)-1, "Duplicate export of '%s'", entry.Name)
		}
		seen[entry.Name] = true
		if entry.External != nil {
			continue
		}
		b := c.scope.boundNames[entry.Local]
		if b == nil {
			c.throwSyntaxErrorf(int(entry.Idx)-1, "Export '%s' is not defined in module", entry.Local)
		}
		b.moveToStash()
		if b.isVar {
			c.emit(loadUndef)
			b.emitInitP()
		}
	}
}

func describeModule(tree *ast.Module, s *scope) *moduleCode {
	slots := make(map[unistring.String]int, len(s.bindings))
	for _, b := range s.bindings {
		if b.inStash || s.isDynamic() {
			slots[b.name] = len(slots)
		}
	}
	code := &moduleCode{
		requests: tree.Requests,
		locals:   map[unistring.String]int{},
		forwards: map[unistring.String]*ast.ExternalName{},
		stars:    tree.Stars,
		selfSlot: slots[moduleBindingName],
		awaits:   tree.TopLevelAwait,
	}
	imported := make(map[unistring.String]*ast.ExternalName, len(tree.Imports))
	for _, entry := range tree.Imports {
		imported[entry.Local.Name] = &entry.ExternalName
		code.imports = append(code.imports, moduleImport{slots[entry.Local.Name], &entry.ExternalName})
	}
	for _, entry := range tree.Exports {
		external := entry.External
		if external == nil {
			external = imported[entry.Local]
		}
		if external == nil {
			code.locals[entry.Name] = slots[entry.Local]
		} else {
			code.forwards[entry.Name] = external
			code.forwardOrder = append(code.forwardOrder, entry.Name)
		}
	}
	return code
}

// An importedBinding fills the slot of an import, and points at the exporter's slot.
type importedBinding struct {
	valueNull
	slot *Value
}

// readExport returns the value in a module's slot, which is known as name to the reader.
func readExport(slot *Value, name unistring.String) Value {
	if *slot == nil {
		panic(referenceError("Cannot access '" + name.String() + "' before initialization"))
	}
	if deferred, ok := (*slot).(*deferredExport); ok {
		*slot = deferred.create()
	}
	return *slot
}

// followImport returns v, the content of a variable's slot, or what v refers to if it is an import.
func followImport(v Value, name unistring.String) Value {
	if imported, ok := v.(*importedBinding); ok {
		return readExport(imported.slot, name)
	}
	return v
}

// loadImport replaces the importedBinding on the stack with its value.
type loadImport unistring.String

func (name loadImport) exec(vm *vm) {
	v := followImport(vm.peek(), unistring.String(name)) // may run JavaScript, and so move the stack
	vm.stack[vm.sp-1] = v
	vm.pc++
}
