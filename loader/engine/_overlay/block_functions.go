package goja

import (
	"slices"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/nesting"
	"github.com/dop251/goja/unistring"
)

// A hoisting finds the functions that sloppy code declares in blocks and that are also variables of
// the enclosing function or script (Annex B.3.2): all but those whose var would clash with something.
type hoisting struct {
	c *compiler
	// declared counts, for each name, the lexical declarations in the scopes around the current statement.
	declared  map[unistring.String]int
	variables ast.VariableDeclaration
	depth     nesting.Counter
}

// hoistBlockFunctions returns the var declarations of a function or script, with those that
// its block-level functions imply. params is nil for a script.
func (c *compiler) hoistBlockFunctions(body []ast.Statement, params *ast.ParameterList, declared []*ast.VariableDeclaration) []*ast.VariableDeclaration {
	if c.scope.strict || !slices.ContainsFunc(body, mayHoldBlock) {
		return declared
	}
	reserved := append(lexicalNames(body), "arguments")
	if params != nil {
		for _, param := range params.List {
			reserved = appendBoundNames(reserved, param.Target)
		}
		reserved = appendBoundNames(reserved, params.Rest)
	} else if c.ctxVM != nil {
		reserved = c.ctxVM.appendLexicalNames(reserved)
	}
	h := hoisting{c: c, declared: map[unistring.String]int{}}
	h.visitWithin(reserved, body...)
	return append(slices.Clip(declared), &h.variables)
}

func mayHoldBlock(statement ast.Statement) bool {
	switch statement.(type) {
	case *ast.ExpressionStatement, *ast.ReturnStatement, *ast.VariableStatement, *ast.LexicalDeclaration, *ast.FunctionDeclaration:
		return false
	}
	return true
}

func appendBoundNames(names []unistring.String, target ast.Expression) []unistring.String {
	ast.BoundNames(target, func(id *ast.Identifier) { names = append(names, id.Name) })
	return names
}

// lexicalNames returns what a list declares with let, const and class.
func lexicalNames(list []ast.Statement) (names []unistring.String) {
	for _, statement := range list {
		switch declaration := statement.(type) {
		case *ast.ClassDeclaration:
			names = append(names, declaration.Class.Name.Name)
		case *ast.LexicalDeclaration:
			for _, binding := range declaration.List {
				names = appendBoundNames(names, binding.Target)
			}
		}
	}
	return names
}

// appendLexicalNames adds the names that a var in the eval being compiled would clash with.
func (vm *vm) appendLexicalNames(names []unistring.String) []unistring.String {
	for s := vm.stash; s != nil; s = s.outer {
		for name, slot := range s.names {
			if slot&maskVar == 0 {
				names = append(names, name)
			}
		}
		if s.isVariable() {
			break
		}
	}
	return names
}

func (h *hoisting) visit(statement ast.Statement) {
	h.depth.Enter(maxDepth) // the parser has refused what is too deep
	defer func() { h.depth.Depth-- }()
	switch s := statement.(type) {
	case *ast.BlockStatement:
		h.visitBlock(s.List)
	case *ast.IfStatement:
		h.visitBranches(s)
	case *ast.LabelledStatement:
		h.visit(s.Statement)
	case *ast.WhileStatement:
		h.visit(s.Body)
	case *ast.DoWhileStatement:
		h.visit(s.Body)
	case *ast.WithStatement:
		h.visit(s.Body)
	case *ast.ForStatement:
		var names []unistring.String
		if head, ok := s.Initializer.(*ast.ForLoopInitializerLexicalDecl); ok {
			names = lexicalNames([]ast.Statement{&head.LexicalDeclaration})
		}
		h.visitWithin(names, s.Body)
	case *ast.ForInStatement:
		h.visitWithin(loopNames(s.Into), s.Body)
	case *ast.ForOfStatement:
		h.visitWithin(loopNames(s.Into), s.Body)
	case *ast.SwitchStatement:
		var list []ast.Statement
		for _, clause := range s.Body {
			list = append(list, clause.Consequent...)
		}
		h.visitBlock(list)
	case *ast.TryStatement:
		h.visitTry(s)
	}
}

func loopNames(into ast.ForInto) []unistring.String {
	if declaration, ok := into.(*ast.ForDeclaration); ok {
		return appendBoundNames(nil, declaration.Target)
	}
	return nil
}

// visitBranches follows a chain of else-ifs without recursion.
func (h *hoisting) visitBranches(branch ast.Statement) {
	for {
		s, ok := branch.(*ast.IfStatement)
		if !ok {
			h.visitBranch(branch)
			return
		}
		h.visitBranch(s.Consequent)
		branch = s.Alternate
	}
}

// visitBranch takes `if (x) function f() {}` as if it had braces.
func (h *hoisting) visitBranch(branch ast.Statement) {
	if _, ok := branch.(*ast.FunctionDeclaration); ok {
		h.visitBlock([]ast.Statement{branch})
	} else {
		h.visit(branch)
	}
}

func (h *hoisting) visitTry(s *ast.TryStatement) {
	h.visit(s.Body)
	if s.Catch != nil {
		var names []unistring.String
		if pattern, ok := s.Catch.Parameter.(ast.Pattern); ok { // a plain name may be redeclared with var
			names = appendBoundNames(nil, pattern)
		}
		h.visitWithin(names, s.Catch.Body)
	}
	if s.Finally != nil {
		h.visit(s.Finally)
	}
}

func (h *hoisting) visitWithin(names []unistring.String, list ...ast.Statement) {
	for _, name := range names {
		h.declared[name]++
	}
	for _, statement := range list {
		h.visit(statement)
	}
	for _, name := range names {
		h.declared[name]--
	}
}

func (h *hoisting) visitBlock(list []ast.Statement) {
	names := lexicalNames(list)
	for _, declaration := range h.c.extractFunctions(list) {
		function := declaration.Function
		names = append(names, function.Name.Name)
		if h.declared[function.Name.Name] > 0 || function.Async || function.Generator {
			continue
		}
		if h.c.hoistedFunctions == nil {
			h.c.hoistedFunctions = map[*ast.FunctionDeclaration]bool{}
		}
		h.c.hoistedFunctions[declaration] = true
		h.variables.List = append(h.variables.List, &ast.Binding{Target: function.Name})
	}
	h.visitWithin(names, list...)
}

// emitHoistedCopy assigns a block's function to its variable, at the place of its declaration.
func (c *compiler) emitHoistedCopy(declaration *ast.FunctionDeclaration) {
	name := declaration.Function.Name
	c.compileIdentifierExpression(name).emitGetter(true)
	home := c.scope
	for home.outer != nil && !home.variable && !home.isFunction() {
		home = home.outer
	}
	if home.outer == nil {
		c.emit(setOutermostVar(name.Name))
	} else {
		home.boundNames[name.Name].emitSetP()
	}
}

// setOutermostVar pops a value into a var of a script or of sloppy eval code, passing over any block.
type setOutermostVar unistring.String

func (name setOutermostVar) exec(vm *vm) {
	home := vm.stash
	for home != nil && !home.isVariable() {
		home = home.outer
	}
	if home == nil {
		vm.r.globalObject.self.setOwnStr(unistring.String(name), vm.peek(), false)
	} else if variable := home.getRefByName(unistring.String(name), false); variable != nil {
		variable.set(vm.peek())
	}
	vm.sp--
	vm.pc++
}
