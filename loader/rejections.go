package loader

import (
	"fmt"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
)

// rejections follows the rejected promises that have no handler.
type rejections struct {
	unhandled   map[*goja.Promise]*rejection
	pending     []*rejection // not reported yet
	handledLate []*rejection
	count       int
}

type rejection struct {
	promise  *goja.Promise
	number   int
	context  goja.Value
	reported bool
}

func (p *Process) trackRejection(promise *goja.Promise, operation goja.PromiseRejectionOperation) {
	r := &p.rejections
	if operation == goja.PromiseRejectionReject {
		if r.count++; r.unhandled == nil {
			r.unhandled = map[*goja.Promise]*rejection{}
		}
		r.unhandled[promise] = &rejection{promise: promise, number: r.count, context: p.Async.Context}
		r.pending = append(r.pending, r.unhandled[promise])
		return
	}
	if known := r.unhandled[promise]; known != nil && known.reported {
		r.handledLate = append(r.handledLate, known)
	}
	delete(r.unhandled, promise)
}

// reportRejections emits the events that are due. It reports whether that may have queued anything.
func (p *Process) reportRejections() bool {
	r := &p.rejections
	late, pending := r.handledLate, r.pending
	r.handledLate, r.pending = nil, nil
	for _, each := range late {
		p.guard(func() {
			if !p.Emit("rejectionHandled", p.ToValue(each.promise)) {
				message := fmt.Sprintf("Promise rejection was handled asynchronously (rejection id: %d)", each.number)
				p.EmitWarning(message, "PromiseRejectionHandledWarning", "")
			}
		})
	}
	for _, each := range pending {
		if r.unhandled[each.promise] != nil {
			outer := p.Async.Context
			each.reported, p.Async.Context = true, each.context
			p.guard(func() { p.reportUnhandled(each) })
			p.Async.Context = outer
		}
	}
	return len(late)+len(pending) > 0
}

// reportUnhandled does what --unhandled-rejections says.
func (p *Process) reportUnhandled(r *rejection) {
	reason := r.promise.Result()
	mode, _ := p.Options.Value("unhandled-rejections")
	raise := func() { p.UncaughtRejection(p.Invoke(p.Builtin("internal/bootstrap/rejections"), "toError", reason)) }
	if mode == "strict" {
		raise()
	}
	handled := p.Emit("unhandledRejection", reason, p.ToValue(r.promise))
	switch {
	case mode == "none" || handled && mode != "warn":
		return
	case mode == "" || mode == "throw":
		raise()
		return
	case mode == "warn-with-error-code":
		p.status.code = p.ToValue(1)
	}
	p.Call(realm.Get(p.Builtin("internal/bootstrap/rejections"), "warn"), realm.Undefined, reason, p.ToValue(r.number))
}
