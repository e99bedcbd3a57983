package loader

import (
	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// SetAsyncHook has the methods of listener told of callbacks and promises, or with null stops that.
// The events are described in natives/asynchooks/hooks.js.
func (p *Process) SetAsyncHook(listener goja.Value) {
	p.asyncHook = nil
	engine.SetPromiseHook(p.Runtime, nil)
	if realm.IsObject(listener) {
		p.asyncHook = listener
		engine.SetPromiseHook(p.Runtime, func(event string, promise *goja.Object) { p.TellAsyncHook(event, 0, promise) })
	}
}

// TellAsyncHook calls the listener's method for an event, if there is a listener.
func (p *Process) TellAsyncHook(event string, id int, details ...goja.Value) goja.Value {
	if p.asyncHook == nil || p.ctx.Err() != nil {
		return realm.Undefined
	}
	return p.Invoke(p.asyncHook, event, append([]goja.Value{p.ToValue(id)}, details...)...)
}
