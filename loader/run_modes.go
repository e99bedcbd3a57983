package loader

import (
	"io"
	"slices"
	"unicode/utf8"

	"github.com/dop251/goja"

	"nodeglass/loader/cli"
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
	if !options.Watches() { // the child reads them, anew at each restart
		p.env.fillFrom(envFiles...)
	}
	if err := options.AddEnvironment(p.Getenv("NODE_OPTIONS")); err != nil {
		refuse(err.Error())
	}
	inputTypes := []string{"module", "commonjs", "module-typescript", "commonjs-typescript"}
	if inputType, given := options.Value("input-type"); given && !slices.Contains(inputTypes, inputType) {
		refuse(`--input-type must be "module","commonjs", "module-typescript" or "commonjs-typescript"`)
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
	return !evaluates && !p.Options.On("test") && p.supervisor() == "" && len(p.Options.Args) > 0 && p.Options.Args[0] != "-"
}

// supervisor returns the built-in that runs the program in another process, if the command line asks for that.
func (p *Process) supervisor() string {
	switch {
	case p.Entry != "":
	case len(p.Options.List("run")) > 0:
		return "internal/main/run"
	case p.Options.Watches():
		return "internal/main/watch"
	}
	return ""
}

// reportDependency tells the parent of a process in watch mode of a file to watch.
func (p *Process) reportDependency(filename string) {
	if p.Getenv("WATCH_REPORT_DEPENDENCIES") != "" && realm.Get(p.Object, "connected").ToBoolean() {
		p.Invoke(p.Object, "send", p.Record("watch:require", p.Array(p.String(filename))))
	}
}

// runMain starts what the command line asks for.
func (p *Process) runMain() {
	if supervisor := p.supervisor(); supervisor != "" {
		p.Builtin(supervisor)
		return
	}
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
		m.inFrame("main", func() { p.Invoke(m.class, "runMain", p.entry()) })
	case evaluates && !interactive:
		m.Evaluate("[eval]", script)
	case interactive || p.Terminal(0) != nil && !p.Options.On("check"):
		m.afterImports(func() { p.Builtin("internal/repl/main") })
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
	return p.decodeSource(string(text)).String()
}

// decodeSource leaves what is not UTF-8 to Buffer, which replaces it as Node does.
func (p *Process) decodeSource(text string) goja.Value {
	if utf8.ValidString(text) {
		return p.String(text)
	}
	return p.Invoke(p.Buffer([]byte(text)), "toString")
}

func (m *Modules) checkFile(entry goja.Value) {
	filename := m.Invoke(m.class, "_resolveFilename", entry).String()
	m.check(filename, m.readFile(filename).String(), m.formatOf(filename))
}

// check compiles a source and runs nothing.
func (m *Modules) check(filename, source, format string) {
	m.inFrame("check", func() {
		source, format = m.stripTypes(filename, source, format)
		if format == "module" || m.compileCommonJS(filename, source, format) == nil {
			_, err := compileModule(filename, source)
			m.throwIfFailed(err)
		}
	})
}
