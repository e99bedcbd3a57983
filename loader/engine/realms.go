package engine

import "github.com/dop251/goja"

var (
	// NewRealm returns a runtime with globals of its own. It shares rt's goroutine, hooks and
	// symbols, and objects pass freely between the two.
	NewRealm = patched[func(rt *goja.Runtime) *goja.Runtime]("NewRealm")
	// Contextify makes the properties of sandbox the globals of a new realm, as vm.createContext does.
	Contextify = patched[func(realm *goja.Runtime, sandbox *goja.Object)]("Contextify")
	// ForbidEval makes eval and Function throw in a realm.
	ForbidEval = patched[func(realm *goja.Runtime)]("ForbidEval")
	// ExtendScope makes the properties of extension visible in a function made by CompileFunction, as `with` would.
	ExtendScope = patched[func(function, extension *goja.Object)]("ExtendScope")
	// ShiftProgram says where the source of a newly compiled module starts within its file.
	ShiftProgram = patched[func(program *goja.Program, by ScriptOptions)]("ShiftProgram")
	// HasRun reports whether the evaluation of a Module has finished, or has reached an await.
	HasRun = patched[func(module any) bool]("HasRun")
	// Importer returns what SetImporter was given.
	Importer = patched[func(rt *goja.Runtime) func(referrer string, request ModuleRequest) *goja.Object]("Importer")
	// SetReferrer has a new program's import() report referrer instead of the program's name.
	SetReferrer = patched[func(program *goja.Program, referrer string)]("SetReferrer")
)
