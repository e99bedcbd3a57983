package os

import (
	"fmt"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// SystemError returns Node's SystemError. info has errno, code, message, syscall and perhaps path.
func SystemError(p *loader.Process, code, summary string, info *goja.Object) *goja.Object {
	message := fmt.Sprintf("%s: %s returned %s (%s)", summary, info.Get("syscall"), info.Get("code"), info.Get("message"))
	mirrored := []string{"errno", "syscall"}
	if path := info.Get("path"); path != nil {
		message, mirrored = message+" "+path.String(), append(mirrored, "path")
	}
	err := p.NewError(realm.Error, message)
	p.Define(err, "name", "SystemError", realm.Hidden)
	engine.SetStackCode(err, code)
	p.Assign(err, "code", code, "info", info)
	for _, key := range mirrored {
		get := func(goja.Value) goja.Value { return realm.Get(info, key) }
		p.Accessor(err, key, realm.ReadOnly, get, func(_, value goja.Value) { p.Set(info, key, value) })
	}
	return err
}
