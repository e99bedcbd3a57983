package shell

import (
	"context"

	"nodeglass/wasm/npm"
)

// runNpm is both npm and npx.
func runNpm(name string) Main {
	return func(p *Process) int {
		return npm.Run(p, npm.Command{
			Args: append([]string{name}, p.Args[1:]...), Env: p.Env, View: p.Files,
			Stdout: p.stdout(), Stderr: p.stderr(), Terminal: p.terminal() != nil, Registry: p.Registry(),
			Shell: func(_ context.Context, script, dir string, env []string) int {
				return p.run([]string{"/bin/sh", "-c", script}, env, dir)
			},
		})
	}
}
