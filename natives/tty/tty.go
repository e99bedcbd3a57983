// Package tty provides the standard streams of a process, whether they are terminals or pipes.
package tty

import (
	"embed"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package is the folder's entry in the table of built-ins.
var Package = loader.Package{
	Name:    "tty",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"tty":                  {Script: "index.js"},
		"internal/tty/binding": loader.Binding(binding),
	},
}

func descriptor(call goja.FunctionCall) int { return int(call.Argument(0).ToInteger()) }

var binding = realm.Methods[*loader.Process]{
	// windowSize(fd) gives [columns, rows], or undefined unless fd is a terminal.
	"windowSize": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		terminal := p.Terminal(descriptor(call))
		if terminal == nil {
			return realm.Undefined
		}
		columns, rows := terminal.Size()
		return p.Array(p.ToValue(columns), p.ToValue(rows))
	},
	// setRaw(fd, raw) tells whether fd is a terminal.
	"setRaw": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		terminal := p.Terminal(descriptor(call))
		if terminal != nil {
			loader.Local(p, newInput).setRaw(terminal, call.Argument(1).ToBoolean())
		}
		return p.ToValue(terminal != nil)
	},
	// write(fd, stringOrBytes) gives the number of bytes, or the error.
	"write": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		data, isBytes := realm.Bytes(call.Argument(1))
		if !isBytes {
			data = []byte(call.Argument(1).String())
		}
		if err := p.Write(descriptor(call), data); err != nil {
			return p.SystemError(err, "write", "")
		}
		return p.ToValue(len(data))
	},
	// read(callback) waits for standard input, and calls back with (error, Buffer or null).
	"read": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		loader.Local(p, newInput).read(call.Argument(0))
		return realm.Undefined
	},
	"cancelRead": func(p *loader.Process, _ goja.FunctionCall) goja.Value {
		return p.ToValue(loader.Local(p, newInput).cancelRead())
	},
	"setRef": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		loader.Local(p, newInput).setRef(call.Argument(0).ToBoolean())
		return realm.Undefined
	},
}
