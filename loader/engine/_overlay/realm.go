package goja

import "github.com/dop251/goja/unistring"

func init() {
	provide("NewRealm", (*Runtime).newRealm)
	provide("ForbidEval", func(r *Runtime) { r.global.forbidsEval = true })
	provide("Importer", func(r *Runtime) hostImporter { return r.hostImport })
	provide("SetReferrer", func(program *Program, referrer string) { program.src.Referrer = referrer })
	provide("ShiftProgram", func(program *Program, by hostScriptOptions) { program.src.Shift(by.LineOffset, by.ColumnOffset) })
	provide("HasRun", func(module any) bool { return module.(*moduleRecord).status >= moduleEvaluatingAsync })
	provide("ExtendScope", func(function, extension *Object) {
		f := function.self.(*funcObject)
		f.stash = &stash{obj: extension, outer: f.stash}
	})
}

func (vm *vm) enterRealm(r *Runtime) {
	if r != vm.r && r != nil {
		vm.r = r
	}
}

// newRealm returns a runtime with globals of its own, which shares r's thread and host.
func (r *Runtime) newRealm() *Runtime {
	if r.symbolRegistry == nil {
		r.symbolRegistry = map[unistring.String]*Symbol{}
	}
	realm := New()
	realm.vm, realm.agent, realm.symbolRegistry = r.vm, r.agent, r.symbolRegistry
	realm.rand, realm.now = r.rand, r.now
	realm.hostEnqueueJob = r.enqueuePromiseJob
	realm.hostImport = func(referrer string, request hostModuleRequest) *Object {
		return realm.promiseResolve(realm.getPromise(), r.hostImport(referrer, request))
	}
	realm.promiseRejectionTracker, realm.asyncContextTracker = r.promiseRejectionTracker, r.asyncContextTracker
	realm.globalObject.self.deleteSym(SymToStringTag, false)
	if r.agent.releasedOnly {
		realm.hideUnreleased()
	}
	return realm
}

func (r *Runtime) checkEvalAllowed() {
	if r.global.forbidsEval {
		panic(r.newError(r.getEvalError(), "Code generation from strings disallowed for this context"))
	}
}
