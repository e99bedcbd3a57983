package loader

import (
	"io"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/cli"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

const exitBadOption = 9

// parseCommandLine reads the flags and the .env files, and ends the process if that is all there is to do.
func (p *Process) parseCommandLine() {
	refuse := func(err string) {
		p.report(p.Args[0] + ": " + err + "\n")
		p.Exit(exitBadOption)
	}
	options, err := cli.Parse(p.Args[1:])
	if err != nil {
		refuse(err.Error())
	}
	p.Options, p.env = options, newEnvironment(p)
	var envFiles [][]byte
	for _, flag := range []string{"env-file", "env-file-if-exists"} {
		for _, name := range options.List(flag) {
			text, err := p.Files.ReadFile(name)
			if err != nil && flag == "env-file" {
				refuse(name + ": not found")
			} else if err != nil {
				p.report(name + " not found. Continuing without it.\n")
			}
			envFiles = append(envFiles, text)
		}
	}
	p.env.fillFrom(envFiles...)
	if err := options.AddEnvironment(p.Getenv("NODE_OPTIONS")); err != nil {
		refuse(err.Error())
	}
	for _, answer := range [][2]string{{"version", "v" + NodeVersion + "\n"}, {"help", cli.Help}} {
		if options.On(answer[0]) {
			_ = p.Write(1, []byte(answer[1])) // Node ignores a closed pipe here too
			p.Exit(0)
		}
	}
}

func (p *Process) hasEntryFile() bool {
	_, evaluates := p.Options.Value("eval")
	return !evaluates && !p.Options.On("test") && len(p.Options.Args) > 0 && p.Options.Args[0] != "-"
}

// runMain starts what the command line asks for.
func (p *Process) runMain() {
	m := p.Modules()
	if preloads := p.Options.List("require"); len(preloads) > 0 {
		p.Invoke(m.class, "_preloadModules", p.Strings(preloads))
	}
	script, evaluates := p.Options.Value("eval")
	switch interactive := p.Options.On("interactive"); {
	case p.Entry != "":
		p.Builtin(p.Entry)
	case p.Options.On("test"):
		p.Builtin("internal/test_runner/main")
	case p.hasEntryFile() && p.Options.On("check"):
		m.checkFile(p.entry())
	case p.hasEntryFile():
		p.Invoke(m.class, "runMain", p.entry())
	case evaluates && !interactive:
		m.Evaluate("[eval]", script)
	case interactive || p.Terminal(0) != nil && !p.Options.On("check"):
		p.Builtin("internal/repl/main")
	case p.Options.On("check"):
		format, _ := p.Options.Value("input-type")
		m.check("[stdin]", p.readAllStdin(), format)
	default:
		m.Evaluate("[stdin]", p.readAllStdin())
	}
}

// entry is process.argv[1], which a preloaded module may have changed.
func (p *Process) entry() goja.Value { return realm.Get(realm.Get(p.Object, "argv"), "1") }

type readerFunc func([]byte) (int, error)

func (read readerFunc) Read(into []byte) (int, error) { return read(into) }

func (p *Process) readAllStdin() string {
	text, err := io.ReadAll(readerFunc(p.ReadStdin))
	if err != nil {
		panic(p.FileError(err, "read"))
	}
	return decodeSource(text)
}

func decodeSource(text []byte) string { return strings.ToValidUTF8(string(text), "\ufffd") }

func (m *Modules) checkFile(entry goja.Value) {
	filename := m.Invoke(m.class, "_resolveFilename", entry).String()
	m.check(filename, m.readFile(filename).String(), m.formatOf(filename))
}

// check compiles a source and runs nothing.
func (m *Modules) check(filename, source, format string) {
	source, format = m.stripTypes(filename, source, format)
	if format == "module" || m.compileCommonJS(filename, source, format) == nil {
		m.checkModule(filename, source)
	}
}

// Evaluate runs the script of -e, -p or standard input: a global script that has a module's variables.
func (m *Modules) Evaluate(name, source string) {
	if m.evaluateAsModule(name, source) {
		return
	}
	global, filename := m.GlobalObject(), m.Resolver.Absolute(name)
	module := m.newModuleAt(name, filename)
	m.ExposeBuiltins(global)
	m.Assign(global, "module", module, "exports", realm.Get(module, "exports"), "require", m.newRequire(module), "__filename", name, "__dirname", ".")
	program, err := engine.CompileScript(name, source, engine.ScriptOptions{})
	m.throwIfFailed(err)
	result := engine.Run(m.Runtime, program)
	if m.Options.On("print") {
		m.printAtEnd(result)
	}
}

// ExposeBuiltins makes each built-in module a global, as in the REPL.
func (m *Modules) ExposeBuiltins(global *goja.Object) {
	taken := global.GetOwnPropertyNames()
	names := slices.DeleteFunc(slices.Clone(m.Builtins.public), func(id string) bool {
		return strings.ContainsAny(id, "/:") || id[0] == '_' || id != "crypto" && slices.Contains(taken, id)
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
