package loader

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dop251/goja"

	"nodeglass/loader/trace"
	"nodeglass/vfs"
	"nodeglass/vfs/pipe"
)

// These tests see what no program can: NativeModule, the trace and our own faults. The parity
// corpus tests the rest.

var testTable = NewTable(Package{
	Name: "test",
	Scripts: fstest.MapFS{
		"events.js": {Data: []byte(`module.exports = function () {};
			Object.assign(module.exports.prototype, { on() {}, emit() {} });`)},
		"inside.js": {Data: []byte(`module.exports = require('native_module')`)},
		"hen.js":    {Data: []byte(`exports.early = 1; exports.seen = require('./egg'); exports.late = 2`)},
		"egg.js": {Data: []byte(`const hen = require('native_module').getCached('hen');
			module.exports = [Object.keys(require('hen')), hen.loading, hen.loaded].join()`)},
	},
	Modules: map[string]Builtin{
		"events": {Script: "events.js"},
		"inside": {Script: "inside.js"},
		"hen":    {Script: "hen.js"},
		"faulty": {Native: func(*Process) *goja.Object { panic("a fault of ours") }},
		"print": {Native: func(p *Process) *goja.Object {
			return p.Function("print", 1, func(call goja.FunctionCall) goja.Value {
				return p.ToValue(p.Write(1, fmt.Appendln(nil, call.Arguments)) == nil)
			})
		}},
	},
})

// runApp runs files["app.js"], and returns all that it printed.
func runApp(t *testing.T, files map[string]string, recorder *trace.Recorder) (string, Exit) {
	t.Helper()
	view := vfs.New(vfs.Options{}).NewPrivilegedView("/")
	for name, text := range files {
		if err := view.WriteFile(name, []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	var output strings.Builder
	exit := New(Config{
		Args: []string{"node", "app.js"}, Files: view, Builtins: testTable, Trace: recorder,
		Stdin: pipe.Holding(nil), Stdout: &output, Stderr: &output,
	}).Run()
	return output.String(), exit
}

func TestNativeModule(t *testing.T) {
	got, _ := runApp(t, map[string]string{"app.js": `
		const print = require('print'), N = require('inside');
		print(N.exists('internal/test/egg'), N.nonInternalExists('internal/test/egg'), N.nonInternalExists('hen'), N.getCached('hen'));
		print(N.require('hen').seen, N._cache.hen.loaded, N._cache.hen.loading, process.moduleLoadList.slice(-2));
		print(N._source.inside, N.wrap('x') === N.wrapper.join('x'));
		try { N.require('absent') } catch (error) { print(error.code) }`}, nil)
	want := `[true false true undefined]
[early,true,false true false NativeModule internal/test/egg,NativeModule hen]
[module.exports = require('native_module') true]
[ERR_UNKNOWN_BUILTIN_MODULE]
`
	if got != want {
		t.Fatalf("got\n%s\nwant\n%s", got, want)
	}
}

func TestMembersKeptFromTheClassicLoader(t *testing.T) {
	got, _ := runApp(t, map[string]string{"app.js": `
		const print = require('print');
		for (const use of [() => require.paths, () => require.registerExtension()]) try { use() } catch (error) { print(error.message) }
		print(process.EventEmitter === require('events'), Object.keys(require), process.propertyIsEnumerable('EventEmitter'));
		try { require('./addon.node') } catch (error) { print(error.code) }`, "addon.node": ""}, nil)
	want := `[require.paths is removed. Use node_modules folders, or the NODE_PATH environment variable instead.]
[require.registerExtension() removed. Use require.extensions instead.]
[true resolve,main,extensions,cache false]
[ERR_DLOPEN_FAILED]
`
	if got != want {
		t.Fatalf("got\n%s\nwant\n%s", got, want)
	}
}

func TestAGoPanicEndsOnlyTheProcess(t *testing.T) {
	got, exit := runApp(t, map[string]string{"app.js": `try { require('faulty') } catch {}`}, nil)
	if exit.Code != 70 || !strings.HasPrefix(got, "nodeglass: internal error: a fault of ours") {
		t.Fatalf("exit %d after %q", exit.Code, got)
	}
}

func TestAnEditIsNeverServedFromTheCodeCache(t *testing.T) {
	for _, word := range []string{"one", "two", "one"} {
		if got, _ := runApp(t, map[string]string{"app.js": `require('print')('` + word + `')`}, nil); got != "["+word+"]\n" {
			t.Fatalf("got %q for %s", got, word)
		}
	}
}

func traceOf(t *testing.T, limit int, files map[string]string) (lines []string, output string) {
	t.Helper()
	output, _ = runApp(t, files, trace.NewRecorder(limit, func(e trace.Event) {
		line := strings.Join(strings.Fields(strings.Join([]string{string(e.Type), e.Name, e.Path, e.Outcome, e.Lane, e.Text}, " ")), " ")
		if e.At != nil {
			line += fmt.Sprintf(" @%s:%d", e.At.File, e.At.Line)
		}
		lines = append(lines, line)
	}))
	return lines, output
}

func TestTraceTellsTheStory(t *testing.T) {
	lines, _ := traceOf(t, trace.DefaultLimit, map[string]string{
		"app.js": "exports.a = 1;\nrequire('./b');\nprocess.nextTick(() => {});\ntry { require('./bad') } catch {}\ntry { require('gone') } catch {}",
		"b.js":   "require('./app')",
		"bad.js": "throw new Error('no')",
	})
	rest := lines
	for _, want := range []string{
		"bootstrap process", "builtin events", "bootstrap main", "call runMain /app.js", "cache /app.js miss",
		"request require /app.js ./b @/app.js:2", "probe /b missing the name as written @/app.js:2",
		"probe /b.js file the name with an extension @/app.js:2", "cache /app.js cycle { a: 1 } @/b.js:1", "loaded /b.js {} @/app.js:2",
		"queue TickObject nextTick @/app.js:3", "evict /bad.js Error: no @/app.js:4",
		"probe /node_modules missing a folder of packages @/app.js:5", "return runMain",
		"run @/app.js:3", "process-event beforeExit", "process-event exit", "exit",
	} {
		i := slices.Index(rest, want)
		if i < 0 {
			t.Fatalf("no %q where it belongs in\n%s", want, strings.Join(lines, "\n"))
		}
		rest = rest[i+1:]
	}
}

func TestTracingRunsNoneOfTheProgram(t *testing.T) {
	lines, output := traceOf(t, trace.DefaultLimit, map[string]string{
		"app.js": `require('./spy'); require('./proxy'); try { require('./throws') } catch {}`,
		"spy.js": `const print = require('print');
			global.spy = new Proxy({}, new Proxy({}, { get: (_, trap) => void print(trap) }));
			module.exports = { get a() { print('getter') }, spy, heir: Object.create(spy), toString() { print('toString') } };`,
		"proxy.js":  `module.exports = spy`,
		"throws.js": `throw Object.defineProperty(new Error(), 'message', { get() { require('print')('message') } })`,
	})
	const want = "loaded /spy.js { a: [Getter], spy: [Proxy], heir: [Object], toString: [Function: toString] } @/app.js:1"
	if output != "" || !slices.Contains(lines, want) {
		t.Fatalf("printed %q, and traced\n%s", output, strings.Join(lines, "\n"))
	}
}

func TestTraceStopsAtItsLimitAndTheProgramRunsOn(t *testing.T) {
	lines, output := traceOf(t, 100, map[string]string{"app.js": `for (let i = 0; i < 500; i++) process.nextTick(() => i === 499 && require('print')('end'))`})
	if len(lines) != 101 || lines[100] != "truncated" || output != "[end]\n" {
		t.Fatalf("%d events ending in %q, and output %q", len(lines), lines[len(lines)-1], output)
	}
}
