package goja

import (
	"github.com/dop251/goja/regex"
	"github.com/dop251/goja/unistring"
)

// agent is what the realms of one thread share.
type agent struct {
	// post runs task in a later turn of the host's event loop. Any goroutine may call it.
	post func(task func())
	// kept holds the targets of the WeakRefs used in this turn.
	kept map[Value]struct{}
	// asyncWaits holds the unsettled promises of Atomics.waitAsync.
	asyncWaits map[*promiseCapability]struct{}
	// releasedOnly hides the built-ins that are newer than the host's version of the language.
	releasedOnly bool
	matcher      regex.Matcher
	timeZone     func() hostTimeZone
	localizer    hostLocalizer
}

func init() {
	provide("SetTaskPoster", func(r *Runtime, post func(task func())) { r.agent.post = post })
	provide("HideUnreleased", (*Runtime).hideUnreleased)
}

// postTask drops the task when there is no event loop to run it.
func (a *agent) postTask(task func()) {
	if a.post != nil {
		a.post(task)
	}
}

func (r *Runtime) hideUnreleased() {
	r.agent.releasedOnly = true
	r.globalObject.self.deleteStr("GoError", false)
}

// markUnreleased names the members of o that Node.js 24 does not have.
func (r *Runtime) markUnreleased(o objectImpl, names ...unistring.String) {
	if r.agent.releasedOnly {
		for _, name := range names {
			o.deleteStr(name, false)
		}
	}
}
