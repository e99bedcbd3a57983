// Package natives lists Node's built-in modules. Each has a folder here.
package natives

import (
	"nodeglass/loader"
	"nodeglass/natives/asynchooks"
	"nodeglass/natives/buffer"
	"nodeglass/natives/console"
	"nodeglass/natives/domexception"
	"nodeglass/natives/events"
	"nodeglass/natives/fs"
	"nodeglass/natives/os"
	"nodeglass/natives/path"
	"nodeglass/natives/stream"
	"nodeglass/natives/stringdecoder"
	"nodeglass/natives/timers"
	"nodeglass/natives/tty"
	"nodeglass/natives/unsupported"
	"nodeglass/natives/util/colors"
	"nodeglass/natives/util/inspect"
	"nodeglass/natives/vm"
)

// Table holds every built-in module.
var Table = loader.NewTable(
	asynchooks.Package,
	buffer.Package,
	colors.Package,
	console.Package,
	domexception.Package,
	events.Package,
	fs.Package,
	inspect.Package,
	os.Package,
	path.Package,
	stream.Package,
	stringdecoder.Package,
	timers.Package,
	tty.Package,
	unsupported.Package,
	vm.Package,
)
