package cjsexports

import (
	"strings"
	"testing"
)

func TestFind(t *testing.T) {
	for _, c := range []struct{ source, names, reexports string }{
		{`exports.a = 1; module.exports['b'] = 2; other.exports.c = 3`, "a b", ""},
		{`module.exports = { a, b: c, ...require('d'), e: 1, f }`, "a b", "d"},
		{`module.exports = require('a'); module.exports = require('b')`, "", "b"},
		{`tslib.__exportStar(require('a')); if (x) { __exportStar(require('b')) }`, "", "a"},
		{"`exports.a = ${exports.b = `${1}`}`; /exports.c = '/; x = 4 / 2; exports.d = 4 / 2", "b d", ""},
		{`module.exports = { a, `, "a", ""},
		{"}) ` /", "", ""},
	} {
		found := Find(c.source)
		names, reexports := strings.Join(found.Names, " "), strings.Join(found.Reexports, " ")
		if names != c.names || reexports != c.reexports {
			t.Errorf("%s\nfound %q and %q, want %q and %q", c.source, names, reexports, c.names, c.reexports)
		}
	}
}
