package engine

import (
	"errors"
	"testing"

	"github.com/dop251/goja"
)

// fuzzWith calls a function of two strings with each input. It must return true, unless it runs for too long.
func fuzzWith(f *testing.F, check string, seeds ...[2]string) {
	for _, seed := range seeds {
		f.Add(seed[0], seed[1])
	}
	f.Fuzz(func(t *testing.T, a, b string) {
		rt, polls := New(), 0
		SetPoll(rt, func() { polls++ })
		RunUntil(rt, func() bool { return polls > 20 }, func() {
			var verdict goja.Value
			ex := rt.Try(func() { verdict = Call(rt, evaluate(t, rt, check), goja.Undefined(), rt.ToValue(a), rt.ToValue(b)) })
			if ex != nil || !verdict.ToBoolean() {
				t.Errorf("gave %v, threw %v", verdict, ex)
			}
		})
	})
}

func FuzzRegExp(f *testing.F) {
	fuzzWith(f, `(source, text) => ['', 'gi', 'dsuy', 'gimv'].every((flags) => {
		let pattern;
		try { pattern = new RegExp(source, flags) } catch (error) { return error instanceof SyntaxError }
		const match = pattern.exec(text);
		text.replace(pattern, "$1$<n>$'"), text.split(pattern), new RegExp(pattern.source, flags);
		return !match || text.startsWith(match[0], match.index);
	})`,
		[2]string{`(?<n>a+?|\bb{2,3})*(?<!\1c)(?=\k<n>)[^\d-x]$`, "aabb ab\n"},
		[2]string{`[\p{L}--[a-c]&&\q{xy|z}]\u{1F600}(?i:\cA\x41\0)|\P{Script=Greek}`, "é😀ſK"},
		[2]string{`(?<=(.)\1{0,}?)((?:)*)+\ud83d[\w-\s]{,2}`, "😀😀"})
}

func FuzzDateText(f *testing.F) {
	fuzzWith(f, `(text) => {
		const time = Date.parse(text);
		return Number.isNaN(time) || Date.parse(new Date(time).toISOString()) === time;
	}`,
		[2]string{"+002024-02-30T24:00:00.0001-01:30"}, [2]string{"Tue, 5 March 99 1:2:3.4 pm GMT+0130 (a (b))"}, [2]string{"12/31/49 10:: EST"})
}

func FuzzJSON(f *testing.F) {
	fuzzWith(f, `(text, gap) => {
		let value;
		try { value = JSON.parse(text) } catch (error) { return error instanceof SyntaxError || error instanceof RangeError }
		const written = JSON.stringify(value);
		JSON.stringify(value, [gap], gap);
		return JSON.stringify(JSON.parse(written, (key, value, { source }) => value)) === written;
	}`,
		[2]string{`{"a": [1.5e-7, -0, true, null, {}], "__proto__": "\ud800\né", "1": 1e999}`, "a"}, [2]string{"[\"😀\", 01]", "\t"})
}

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{
		`import a, * as b from 'c' with { type: 'json' }; import { "d" as e } from 'f'; export { a as default, e }; export * as g from 'h'`,
		"export default async function* f({ a = 1, ...b }, [c]) { for await (const x of import.meta.y) yield* `${await import(x)}` }",
		`export class A extends B { static #a = 1; static { this.#a ??= #a in A } get [b]() { return super.c?.(...d) } }`,
		`{ using a = b; await using c = d; l: for (using e of f) switch (e) { case 1: function g() {} continue l } }`,
		`with (a) try { var [b, c = () => new.target] = /x/g } catch { eval(arguments) } finally { do ; while (0n) } <!-- é`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		check := func(_ *goja.Program, err error) {
			if failure, ok := errors.AsType[*CompileError](err); err != nil && (!ok || failure.Message == "") {
				t.Errorf("failed with %#v", err)
			}
		}
		check(CompileModule("a.mjs", source))
		check(CompileScript("a.js", source, ScriptOptions{}))
		check(CompileFunction("a.js", source, []string{"a"}, ScriptOptions{}))
	})
}
