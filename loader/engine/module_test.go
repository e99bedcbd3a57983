package engine

import (
	"testing"

	"github.com/dop251/goja"
)

func TestCompiledModuleIsSharedBetweenRuntimes(t *testing.T) {
	program, err := CompileModule("counter.mjs", `
		import { step } from 'settings';
		export let count = 0;
		export function add() { count += step; }`)
	if err != nil {
		t.Fatal(err)
	}
	for _, step := range []int64{2, 5} {
		rt := New()
		var settings Module
		settings = NewSyntheticModule(rt, []string{"step"}, func() { settings.SetExport("step", rt.ToValue(step)) })
		counter := NewModule(rt, program, nil)
		counter.Satisfy(0, settings)
		if failure := counter.Link(); failure != nil {
			t.Fatal(failure.Message)
		}
		counter.Evaluate()
		Call(rt, counter.Namespace().Get("add"), goja.Undefined())
		if count := counter.Namespace().Get("count").ToInteger(); count != step {
			t.Errorf("count is %d after one step of %d", count, step)
		}
	}
}
