package loader

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
)

// Evaluate runs the program of -e, -p or standard input.
func (m *Modules) Evaluate(name, source string) {
	if name == "[eval]" {
		m.ExposeBuiltins(m.GlobalObject())
	}
	m.inFrame("string", func() { m.evaluateString(name, source) })
}

func (m *Modules) evaluateString(name, source string) {
	format, _ := m.Options.Value("input-type")
	source, format = m.stripTypes("[eval]", source, format)
	program, isModule, err := m.compileString(name, source, format)
	if err != nil && format == "" && !m.Options.Off("strip-types") {
		source = m.retryAsTypeScript(source, err)
		program, isModule, err = m.compileString(name, source, format)
	}
	if isModule {
		m.evaluateModule(source, err)
		return
	}
	m.throwIfFailed(err)
	m.afterImports(func() { m.evaluateScript(name, program) })
}

// compileString returns a program only for a script.
func (m *Modules) compileString(name, source, format string) (program *goja.Program, isModule bool, err error) {
	if format != "module" {
		program, err = engine.CompileScript(name, source, engine.ScriptOptions{})
		if err == nil || format != "" || m.Options.Off("experimental-detect-module") || !blamesModuleSyntax(name, source, err) {
			return program, false, err
		}
	}
	_, err = compileModule(m.evalURL(), source)
	return nil, true, err
}

func (m *Modules) evalURL() string { return resolve.FileURL(m.workingFolder()) + "[eval1]" }

// retryAsTypeScript strips the types from a source that failed as JavaScript. If that fails too,
// it throws the first error, with what the stripper had to say.
func (m *Modules) retryAsTypeScript(source string, failure error) (stripped string) {
	refusal := m.Try(func() { stripped = m.stripModuleTypes("[eval]", source) })
	if refusal == nil {
		return stripped
	}
	compileError := failure.(*engine.CompileError) //nolint:errorlint // the engine's errors are never wrapped
	err := compileError.SyntaxError(m.Runtime)
	if realm.Get(refusal.Value(), "name").String() == string(realm.SyntaxError) {
		arrow := Arrow(compileError.Location)
		stack := strings.TrimPrefix(realm.Get(err, "stack").String(), arrow+"\n")
		m.Set(err, "stack", arrow+realm.Get(refusal.Value(), "message").String()+"\n\n"+stack)
	}
	panic(err)
}

func (m *Modules) evaluateModule(source string, failure error) {
	if m.Options.On("print") {
		panic(m.Coded(realm.Error, "ERR_EVAL_ESM_CANNOT_PRINT", "--print cannot be used with ESM input"))
	}
	m.throwIfFailed(failure)
	_, isMain := m.Options.Value("input-type") // Node does not count a module that it has detected
	m.startEntry(m.importStep(func(g *graphLoad) *esModule {
		return g.add(moduleKey{url: m.evalURL()}, m.newSourceModule(m.evalURL(), source, isMain))
	}))
}

// evaluateScript runs a global script that has a module's variables.
func (m *Modules) evaluateScript(name string, program *goja.Program) {
	global, module := m.GlobalObject(), m.newModuleAt(name, m.Resolver.Absolute(name))
	m.Assign(global, "module", module, "exports", realm.Get(module, "exports"), "require", m.newRequire(module), "__filename", name, "__dirname", ".")
	result := engine.Run(m.Runtime, program)
	if m.Options.On("print") {
		m.printAtEnd(result)
	}
}

// ExposeBuiltins makes each built-in module a global, as in the REPL.
func (m *Modules) ExposeBuiltins(global *goja.Object) {
	names := slices.DeleteFunc(slices.Clone(m.Builtins.public), func(id string) bool {
		return strings.ContainsAny(id, "/:") || id[0] == '_' || id != "crypto" && m.hasOwn(global, id)
	})
	m.Lazy(global, names, realm.Hidden, m.natives.require)
}

// printAtEnd prints the result of -p once the loop is done, so that a promise shows its value.
func (m *Modules) printAtEnd(result goja.Value) {
	printed := false
	listener := m.Function("printResult", 0, func(goja.FunctionCall) goja.Value {
		if !printed {
			printed = true
			m.Invoke(m.Builtin("console"), "log", result)
		}
		return realm.Undefined
	})
	for _, event := range []string{"beforeExit", "exit"} {
		m.Invoke(m.Object, "once", m.String(event), listener)
	}
}
