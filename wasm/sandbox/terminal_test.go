package sandbox_test

import (
	"slices"
	"strings"
	"testing"

	"nodeglass/loader"
	"nodeglass/wasm/sandbox"
)

type console struct {
	*sandbox.Terminal
	*screen
	t *testing.T
}

func newConsole(t *testing.T, contents files) console {
	out := newScreen()
	terminal := newSandbox(t, sandbox.Options{}, contents).NewTerminal(sandbox.TerminalOptions{Dir: sandbox.AppDir}, out.write)
	terminal.Resize(80, 24)
	return console{terminal, out, t}
}

func (c console) start(command string) *sandbox.Job { return c.Start(sandbox.Line{Command: command}) }

func (c console) expect(job *sandbox.Job, want string, wantCode int) {
	c.t.Helper()
	if code, got := job.Wait(), c.take(); got != want || code != wantCode {
		c.t.Errorf("printed %q and gave %d, want %q and %d", got, code, want, wantCode)
	}
}

func TestTerminalKeepsItsState(t *testing.T) {
	c := newConsole(t, files{"lib/a": ""})
	c.expect(c.start(`cd lib; NAME=x; greet() { echo hi $NAME; }; false`), "", 1)
	c.expect(c.start(`echo $?; greet; pwd`), "1\nhi x\n/app/lib\n", 0)
	c.expect(c.start(`[[ -t 0 && -t 1 ]] && echo tty; echo $([ -t 1 ] || echo pipe)`), "tty\npipe\n", 0)
	c.expect(c.start(`exit 4; echo no`), "", 4)
	c.expect(c.start(`echo "[$NAME]"; pwd`), "[]\n/app/lib\n", 0)
}

func TestTerminalEditsLines(t *testing.T) {
	c := newConsole(t, nil)
	job := c.start(`cat > typed`)
	job.Write([]byte("ab\x7f好\x7fc\rone two\x17x\rgone\x15end\x04\x04"))
	erase := func(columns int) string { return strings.Repeat("\b \b", columns) }
	c.expect(job, "ab"+erase(1)+"好"+erase(2)+"c\none two"+erase(3)+"x\ngone"+erase(4)+"end", 0)
	c.expect(c.start(`cat typed`), "ac\none x\nend", 0)

	job = c.start(`read first; read second; echo $second $first`)
	job.Write([]byte("a\rb\r"))
	c.expect(job, "a\nb\nb a\n", 0)
}

func TestTerminalIsATTY(t *testing.T) {
	c := newConsole(t, files{"raw.js": `
		process.stdout.on('resize', () => console.log('' + process.stdout.columns));
		process.stdin.setRawMode(true).on('data', (keys) => { console.log(JSON.stringify('' + keys)); process.exit() });
		console.log('' + process.stdout.columns)`})
	job := c.start(`node raw.js`)
	c.await("80\n")
	c.Resize(40, 10)
	c.await("40\n")
	job.Write([]byte("\x03"))
	c.expect(job, "80\n40\n\"\\u0003\"\n", 0)
	c.expect(c.start(`node -p process.stdout.isTTY | cat`), "undefined\n", 0)
}

func TestInterrupt(t *testing.T) {
	c := newConsole(t, files{"catch.js": `
		let count = 0;
		process.on('SIGINT', () => { console.log('caught'); if (++count === 2) process.exit() });
		setInterval(() => {}, 1e6);
		console.log('ready')`})
	interrupt := func(job *sandbox.Job, after string) *sandbox.Job {
		c.await(after)
		job.Write([]byte{3})
		return job
	}
	c.expect(c.start(`KEPT=yes; sleep 1000 &`), "", 0)
	c.expect(interrupt(c.start(`node -e 'console.log("ready"); for (;;);'; echo no`), "ready"), "ready\n^C", 130)
	c.expect(interrupt(c.start(`echo ready; while true; do :; done`), "ready"), "ready\n^C", 130)
	twice := interrupt(interrupt(c.start(`env node catch.js; echo next`), "ready"), "caught")
	c.expect(twice, "ready\n^Ccaught\n^Ccaught\nnext\n", 0)
	c.expect(c.start(`echo $KEPT; ps | grep -c 'sleep 1000$'`), "yes\n1\n", 0)

	job := c.start(`node catch.js`)
	c.await("ready")
	job.Signal(loader.SIGKILL)
	c.expect(job, "ready\n", 137)
}

func TestComplete(t *testing.T) {
	c := newConsole(t, files{"my file.js": "", "main.js": "", "more/x": "", ".hidden": "", "m\x1b[2J": ""})
	for line, want := range map[string][]string{
		"no":            {"no", "node"},
		"ls | mkd":      {"mkd", "mkdir"},
		"node m":        {"m", "main.js", "more/", `my\ file.js`},
		`cat "my f`:     {`"my f`, `my\ file.js`},
		"cd ":           {"", "more/"},
		"echo > more/":  {"more/", "more/x"},
		"cat .h":        {".h", ".hidden"},
		"cat missing/a": {"missing/a"},
	} {
		word, candidates := c.Complete(line)
		if got := append([]string{word}, candidates...); !slices.Equal(got, want) {
			t.Errorf("%q gave %q, want %q", line, got, want)
		}
	}
}
