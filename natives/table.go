// Package natives lists Node's built-in modules. Each has a folder here.
package natives

import (
	"nodeglass/loader"
	"nodeglass/natives/asynchooks"
	"nodeglass/natives/timers"
	"nodeglass/natives/unsupported"
)

// Table holds every built-in module.
var Table = loader.NewTable(
	asynchooks.Package,
	timers.Package,
	unsupported.Package,
)
