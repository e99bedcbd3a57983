// Package natives lists Node's built-in modules. Each has a folder here.
package natives

import (
	"nodeglass/loader"
	"nodeglass/natives/asynchooks"
	"nodeglass/natives/events"
	"nodeglass/natives/stream"
	"nodeglass/natives/timers"
	"nodeglass/natives/tty"
	"nodeglass/natives/unsupported"
)

// Table holds every built-in module.
var Table = loader.NewTable(
	asynchooks.Package,
	timers.Package,
	events.Package,
	stream.Package,
	tty.Package,
	unsupported.Package,
)
