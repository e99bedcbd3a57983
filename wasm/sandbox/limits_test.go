package sandbox_test

import (
	"context"
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"nodeglass/loader"
	"nodeglass/wasm/npm"
	"nodeglass/wasm/sandbox"
)

func TestKillEndsADetachedForkLoop(t *testing.T) {
	limits := sandbox.DefaultLimits()
	limits.Processes = 6
	box := newSandbox(t, sandbox.Options{Limits: limits}, files{"loop.js": `
		const options = { detached: true, stdio: 'inherit' };
		setInterval(() => require('child_process').spawn('node', ['loop.js'], options).on('error', (e) => console.log(e.message)))`})
	out := newScreen()
	job := box.Start(sandbox.Line{Command: "node loop.js"}, out.write)
	out.await("spawn node EAGAIN (the sandbox is at its limit of 6 processes)")
	job.Signal(loader.SIGKILL)
	if code := job.Wait(); code != 137 {
		t.Errorf("exit code %d", code)
	}
	expectRun(t, box, "ps | grep -c 'loop.js'$", "0\n", 1)
}

func TestOutputLimit(t *testing.T) {
	limits := sandbox.DefaultLimits()
	limits.Output = 4
	box := newSandbox(t, sandbox.Options{Limits: limits}, nil)
	expectRun(t, box, "echo abc", "abc\n", 0)
	expectRun(t, box, "while :; do echo ab; done", "ab\na\nnodeglass: stopped at the output limit of 4 bytes\n", 137)
}

func TestOnlyTheCommandLineReachesTheRegistry(t *testing.T) {
	var requests atomic.Int32
	registry := npm.NewRegistry("http://127.0.0.1/", func(context.Context, string, string) (npm.Response, error) {
		requests.Add(1)
		return npm.Response{Status: 404, Body: io.NopCloser(strings.NewReader(""))}, nil
	})
	box := newSandbox(t, sandbox.Options{Registry: registry}, files{
		"package.json": `{ "scripts": { "get": "npm install left" } }`,
		"get.sh":       "npm install left",
		"get.js":       "process.exitCode = require('child_process').spawnSync('npm', ['install', 'left']).status",
	})
	for _, command := range []string{"npm run get", "sh get.sh", "node get.js"} {
		if _, code := run(box, command); code == 0 || requests.Load() > 0 {
			t.Fatalf("%s gave %d after %d requests", command, code, requests.Load())
		}
	}
	if run(box, "npm install left"); requests.Load() == 0 {
		t.Error("the command line did not reach the registry")
	}
}

func TestAGoPanicEndsOnlyItsOwnProcess(t *testing.T) {
	box := newSandbox(t, sandbox.Options{
		StripTypes: func(context.Context, string) (string, error) { panic("a fault of ours") },
		Registry: npm.NewRegistry("http://127.0.0.1/", func(context.Context, string, string) (npm.Response, error) {
			panic("a fault of ours")
		}),
	}, files{"typed.ts": "let a: 1"})
	out := newScreen()
	bystander := box.Start(sandbox.Line{Command: "echo kept > kept; echo waiting; cat"}, out.write)
	out.await("waiting")
	for _, command := range []string{"node typed.ts", "npm install left"} {
		if output, code := run(box, command); code != 70 || !strings.Contains(output, "nodeglass: internal error: a fault of ours") {
			t.Errorf("%s printed %q and gave %d", command, output, code)
		}
	}
	bystander.EndInput()
	if code := bystander.Wait(); code != 0 {
		t.Errorf("another process ended with %d", code)
	}
	expectRun(t, box, "cat kept; node -p 1", "kept\n1\n", 0)
}
