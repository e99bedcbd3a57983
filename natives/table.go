// Package natives lists Node's built-in modules. Each has a folder here.
package natives

import (
	"nodeglass/loader"
	"nodeglass/natives/asynchooks"
	"nodeglass/natives/console"
	"nodeglass/natives/events"
	"nodeglass/natives/fs"
	"nodeglass/natives/os"
	"nodeglass/natives/path"
	"nodeglass/natives/stream"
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
	colors.Package,
	console.Package,
	events.Package,
	fs.Package,
	inspect.Package,
	os.Package,
	path.Package,
	stream.Package,
	timers.Package,
	tty.Package,
	unsupported.Package,
	vm.Package,
)
