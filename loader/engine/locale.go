package engine

import "github.com/dop251/goja"

// TimeZone describes local time at a moment, given in milliseconds since the epoch.
type TimeZone = interface {
	Offset(moment int64) (milliseconds int64)
	// Name is what Date's toString puts in brackets.
	Name(moment int64) string
}

// Localizer carries out a method that depends on the locale, named as "Number.toLocaleString".
// this is a primitive: a Date comes as its time. A nil result leaves the method to the engine.
type Localizer = func(rt *goja.Runtime, method string, this goja.Value, args []goja.Value) goja.Value

// These hold for all of a runtime's realms.
var (
	// SetTimeZone has Date ask current for the zone each time that it needs one.
	SetTimeZone = patched[func(rt *goja.Runtime, current func() TimeZone)]("SetTimeZone")
	// SetLocalizer takes over toLocaleString, localeCompare and the like.
	SetLocalizer = patched[func(rt *goja.Runtime, localizer Localizer)]("SetLocalizer")
)
