package goja

// resolve settles the promise with a value, or has it follow a thenable.
func (p *Promise) resolve(resolution Value) Value {
	r := p.val.runtime
	thenable, ok := resolution.(*Object)
	if !ok {
		return p.fulfill(resolution)
	}
	if thenable == p.val {
		return p.reject(r.NewTypeError("Chaining cycle detected for promise #<Promise>"))
	}
	var then Value
	if ex := r.vm.try(func() { then = thenable.self.getStr("then", nil) }); ex != nil {
		return p.reject(ex.val)
	}
	call, ok := assertCallable(then)
	if !ok {
		return p.fulfill(resolution)
	}
	r.enqueuePromiseJob(r.newPromiseResolveThenableJob(p, resolution, &jobCallback{callback: call}))
	return _undefined
}

// ownCapability is a plain promise in one allocation with its capability.
type ownCapability struct {
	capability promiseCapability
	object     Object
	promise    Promise
}

// newOwnCapability leaves out the resolving functions, which are seldom wanted as objects.
func (r *Runtime) newOwnCapability() *promiseCapability {
	all := new(ownCapability)
	p := &all.promise
	all.object.runtime, all.object.self = r, p
	p.class, p.val, p.extensible, p.prototype = classObject, &all.object, true, r.getPromisePrototype()
	all.capability.promise = p.val
	r.notePromise("made", p.val)
	return &all.capability
}

// settleOnce does the work of a resolving function that has not been made.
func (pcap *promiseCapability) settleOnce(settle func(*Promise, Value) Value, v Value) {
	if !pcap.resolved {
		pcap.resolved = true
		settle(pcap.promise.self.(*Promise), v)
	}
}

// withFunctions makes the resolving functions of a new capability, for a caller that hands them out.
func (pcap *promiseCapability) withFunctions() *promiseCapability {
	if pcap.resolveObj == nil {
		pcap.resolveObj, pcap.rejectObj = pcap.promise.self.(*Promise).createResolvingFunctions()
	}
	return pcap
}

func (ar *asyncRunner) awaitReactions() (onFulfilled, onRejected *promiseReaction) {
	if ar.handlers[0].callback == nil {
		ar.handlers = [...]jobCallback{{ar.onFulfilled}, {ar.onRejected}}
		ar.reactions = [...]promiseReaction{
			{typ: promiseReactionFulfill, handler: &ar.handlers[0], asyncRunner: ar},
			{typ: promiseReactionReject, handler: &ar.handlers[1], asyncRunner: ar},
		}
	}
	return &ar.reactions[0], &ar.reactions[1]
}
