package goja

import "github.com/dop251/goja/ast"

// hostImporter starts an import() for the script or module of the given name, and returns its promise.
type hostImporter = func(referrer string, request hostModuleRequest) *Object

func (c *compiler) compileImportCall(call *ast.ImportCall) compiledExpr {
	e := &compiledImportCall{
		specifier:   c.compileExpression(call.Specifier),
		options:     c.compileExpression(call.Options),
		sourcePhase: call.SourcePhase,
	}
	e.init(c, call.Import)
	return e
}

type compiledImportCall struct {
	baseCompiledExpr
	specifier, options compiledExpr
	sourcePhase        bool
}

func (e *compiledImportCall) emitGetter(putOnStack bool) {
	e.c.emitExpr(e.specifier, true)
	if e.options != nil {
		e.c.emitExpr(e.options, true)
	} else {
		e.c.emit(loadUndef)
	}
	e.addSrcMap()
	e.c.emit(callImport{e.sourcePhase})
	if !putOnStack {
		e.c.emit(pop)
	}
}

func (e *compiledImportCall) emitDelete(putOnStack bool) {
	e.emitGetter(false)
	e.baseCompiledExpr.emitDelete(putOnStack)
}

type callImport struct{ sourcePhase bool }

func (i callImport) exec(vm *vm) {
	r := vm.r
	specifier, options := vm.stack[vm.sp-2], vm.stack[vm.sp-1]
	var promise *Object
	ex := vm.try(func() {
		request := hostModuleRequest{Specifier: specifier.toString().String(), SourcePhase: i.sourcePhase}
		request.Attributes = r.importAttributes(options)
		if r.hostImport == nil {
			panic(r.NewTypeError("Not supported"))
		}
		promise = r.hostImport(vm.referrer(), request)
	})
	if ex != nil {
		failure := r.newPromiseCapability(r.getPromise())
		failure.reject(ex.val)
		promise = failure.promise
	}
	vm.sp--
	vm.stack[vm.sp-1] = promise
	vm.pc++
}

// referrer names the running script or module. Code made by eval or Function has its maker's.
func (vm *vm) referrer() string {
	point := vm.currentPoint()
	switch {
	case point.prg == nil || point.prg.src == nil:
		return ""
	case point.prg.src.Referrer != "":
		return point.prg.src.Referrer
	}
	return point.prg.src.Name()
}

func (r *Runtime) importAttributes(options Value) (attributes [][2]string) {
	if options == _undefined {
		return nil
	}
	with := nilSafe(r.toObject(options, "The second argument of import() must be an object").self.getStr("with", nil))
	if with == _undefined {
		return nil
	}
	properties := iterateEnumerableStringProperties(r.toObject(with, "The 'with' option must be an object"))
	for item, next := properties(); next != nil; item, next = next() {
		value, ok := item.value.(String)
		if !ok {
			panic(r.NewTypeError("Import attribute value must be a string"))
		}
		attributes = append(attributes, [2]string{item.name.String(), value.String()})
	}
	return attributes
}

func (c *compiler) compileImportMeta(meta *ast.ImportMeta) compiledExpr {
	return c.compileEmitterExpr(func() {
		self, _ := c.scope.lookupName(moduleBindingName)
		self.emitGet()
		c.emit(loadImportMeta{})
	}, meta.From)
}

// moduleValue lets a module sit in a slot of its own environment.
type moduleValue struct {
	valueNull
	*moduleRecord
}

type loadImportMeta struct{}

func (loadImportMeta) exec(vm *vm) {
	m := vm.peek().(moduleValue)
	if m.meta == nil {
		m.meta = vm.r.CreateObject(nil)
		m.initMeta(m.meta)
	}
	vm.stack[vm.sp-1] = m.meta
	vm.pc++
}
