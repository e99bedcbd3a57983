package goja

func init() {
	provide("SetPromiseHook", func(r *Runtime, hook func(event string, promise *Object)) { r.promiseHook = hook })
}

func (r *Runtime) notePromise(event string, promise *Object) {
	if r.promiseHook != nil {
		r.promiseHook(event, promise)
	}
}

// noteReaction comes before a reaction to p is added. That of an await has no promise of its own.
func (r *Runtime) noteReaction(p *Promise, reaction *promiseReaction) {
	if reaction.capability != nil {
		r.promiseHook("derived", reaction.capability.promise)
	} else {
		r.promiseHook("parent", p.val)
	}
}
