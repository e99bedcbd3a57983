package loader

import (
	"slices"
	"strings"
	"testing"

	"nodeglass/loader/trace"
)

func TestTraceFollowsImports(t *testing.T) {
	lines, _ := traceOf(t, trace.DefaultLimit, map[string]string{
		"app.js": "import('./a.mjs').then(() => import('./gone.mjs')).catch(() => {})",
		"a.mjs":  "export const a = 1;\nimport './b.mjs';",
		"b.mjs":  "export { a } from './a.mjs';\nawait null;",
	})
	want := []string{
		"request import /app.js ./a.mjs", "cache /a.mjs miss", "request import /a.mjs ./b.mjs @/a.mjs:2", "cache /a.mjs cycle",
		"queue import microtask", "call evaluate /b.mjs", "return evaluate", "loaded /b.mjs", "call evaluate /a.mjs", "loaded /a.mjs",
		"probe /gone.mjs missing", "failed ERR_MODULE_NOT_FOUND",
	}
	rest := lines
	for _, start := range want {
		i := slices.IndexFunc(rest, func(line string) bool { return strings.HasPrefix(line, start) })
		if i < 0 {
			t.Fatalf("no %q where it belongs in\n%s", start, strings.Join(lines, "\n"))
		}
		rest = rest[i+1:]
	}
}

func TestTypeScriptWithoutAStripperSaysSo(t *testing.T) {
	output, _ := runApp(t, map[string]string{
		"app.js":   "try { require('./typed.ts') } catch (error) { require('print')(error.code) }",
		"typed.ts": "let a: number",
	}, nil)
	if !strings.Contains(output, "ERR_NODEGLASS_UNSUPPORTED") {
		t.Errorf("printed %q", output)
	}
}
