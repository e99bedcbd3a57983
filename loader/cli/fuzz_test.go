package cli

import (
	"strings"
	"testing"
)

func FuzzEnvFile(f *testing.F) {
	f.Add("export A = 'x\ny' # note\r\n#B=1\nC=\"a\\nb\nD=`\n=\n")
	f.Fuzz(func(t *testing.T, text string) {
		for name := range ParseEnvFile(text) {
			if name == "" || strings.ContainsAny(name, "=\n") {
				t.Errorf("sets a variable named %q", name)
			}
		}
	})
}

func FuzzFlags(f *testing.F) {
	f.Add("node|-r|a|--no-warnings|--title=x|--|app.js|-e", `--require "a \" b" --trace_warnings`)
	f.Add("node|-pe|1|-C", `-r "`)
	f.Fuzz(func(t *testing.T, line, environment string) {
		options, err := Parse(strings.Split(line, "|"))
		if err == nil {
			err = options.AddEnvironment(environment)
		}
		if err != nil && err.Error() == "" {
			t.Error("refused without a reason")
		}
	})
}
