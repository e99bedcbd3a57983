package cjsexports

import (
	"strings"
	"testing"
)

func FuzzFind(f *testing.F) {
	f.Add("exports.a = `${/'/}`; module.exports = { b, 'c': d, ...require('e') }; __exportStar(require('f'))")
	f.Add(`Object.defineProperty(exports, 'a', { enumerable: true, get: function () { return m.a } })`)
	f.Add(`var m = require('m'); Object.keys(m).forEach(function (k) { if (k === 'default') return; exports[k] = m[k] })`)
	f.Fuzz(func(t *testing.T, source string) {
		if found := Find(source); len(found.Names) > 0 && !strings.Contains(source, "exports") && !strings.Contains(source, `\`) {
			t.Errorf("found %q", found.Names)
		}
	})
}
