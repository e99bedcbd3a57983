package npm

import (
	"context"
	"slices"
	"strings"
	"testing"
)

func TestScriptsAndNpx(t *testing.T) {
	registry := newTestRegistry(`@scope/tool@1.0.0 "bin": {"tl": "index.js"}`)
	term := newTerminal(t, registry.fetch, `{"name": "app", "version": "1.0.0",
		"scripts": {"pretest": "before", "test": "check", "posttest": "after", "bad": "false", "postbad": "never"}}`)
	var ran, lastEnv []string
	term.shell = func(_ context.Context, script, dir string, env []string) int {
		ran, lastEnv = append(ran, dir+": "+script), env
		if script == "false" {
			return 3
		}
		return 0
	}
	didRun := func(want ...string) {
		t.Helper()
		same(t, strings.Join(ran, "\n"), strings.Join(want, "\n"))
		ran = nil
	}
	term.write("src/file", "")
	same(t, term.view.Chdir("src"), nil)

	term.run("npm test -- --grep it's;$HOME", "\n> app@1.0.0 test\n> check --grep it's;$HOME\n\n")
	didRun("/app: before", `/app: check '--grep' 'it'\''s;$HOME'`, "/app: after")
	for _, variable := range []string{
		"PATH=/app/node_modules/.bin:/node_modules/.bin:/bin", "npm_lifecycle_event=posttest", "INIT_CWD=/app/src",
	} {
		same(t, slices.Contains(lastEnv, variable), true)
	}
	term.expect("npm run bad", 3, nil)
	didRun("/app: false")
	term.fails("npm run build", `Missing script: "build"`)
	term.run("npm run build --if-present")
	term.run("npm run", "  pretest\n    before\n  test\n")

	term.fails("npx tl", "Run `npm install tl` first")
	term.run("npm install @scope/tool")
	term.run("npx tl --help")
	term.run("npx -y @scope/tool@1 x")
	didRun("/app/src: '/app/node_modules/.bin/tl' '--help'", "/app/src: '/app/node_modules/@scope/tool/index.js' 'x'")
}
