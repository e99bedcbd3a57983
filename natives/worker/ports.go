package worker

import (
	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/clone"
	"nodeglass/natives/worker/mailbox"
)

// line is what a port is connected to. It belongs to no thread, and so is what a transfer moves.
type line struct {
	in, out *mailbox.Box // a broadcast has no one box to go out to
	put     func(message any) bool
	close   func()
}

// port is one thread's hold on a line.
type port struct {
	*line
	receiver *mailbox.Receiver
	// release closes the line, unless it has been given away.
	release func()
}

func hostObject(p *loader.Process, state any) *goja.Object {
	return engine.NewHostObject(p.NewObject(), state)
}

func portOf(call goja.FunctionCall) *port { return engine.HostState(call.Argument(0)).(*port) }

var portMethods = realm.Methods[*loader.Process]{
	// pair() returns two lines that lead to each other.
	"pair": func(p *loader.Process, _ goja.FunctionCall) goja.Value {
		a, b := mailbox.Pair()
		return p.Array(hostObject(p, &line{a.In, a.Out, a.Out.Put, a.Close}), hostObject(p, &line{b.In, b.Out, b.Out.Put, b.Close}))
	},
	// join(name) returns a line that leads to all others of that name.
	"join": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return hostObject(p, selfOf(p).family.join(call.Argument(0).String()))
	},
	"open": openPort,
	// post(port, value, transferList) clones the value even if port is null.
	"post": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		var connected *line
		if !goja.IsNull(call.Argument(0)) {
			connected = portOf(call).line
		}
		if message := clone.Serialize(p, call.Argument(1), realm.Items(call.Argument(2))); connected != nil {
			connected.put(message)
		}
		return realm.Undefined
	},
	"areEntangled": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.ToValue(portOf(call).out == engine.HostState(call.Argument(1)).(*port).in)
	},
	// take(port) returns the next message, if there is one, as { message }.
	"take": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		message, ok := portOf(call).in.Take().(*clone.Message)
		if !ok {
			return realm.Undefined
		}
		value, _ := message.Deserialize(p)
		return p.Record("message", value)
	},
	"setStarted": func(_ *loader.Process, call goja.FunctionCall) goja.Value {
		portOf(call).receiver.SetStarted(call.Argument(1).ToBoolean())
		return realm.Undefined
	},
	"setRef": func(_ *loader.Process, call goja.FunctionCall) goja.Value {
		portOf(call).receiver.SetRef(call.Argument(1).ToBoolean())
		return realm.Undefined
	},
	"hasRef": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.ToValue(portOf(call).receiver.HasRef())
	},
	// hangUp(port) closes the line, and leaves the port to deliver what has arrived.
	"hangUp": func(_ *loader.Process, call goja.FunctionCall) goja.Value {
		portOf(call).close()
		return realm.Undefined
	},
	// close(port, callback, keepLine) returns the line, still open, if it is to be kept.
	"close": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		closing, callback := portOf(call), call.Argument(1)
		kept := closing.line
		if call.Argument(2).ToBoolean() {
			closing.line = nil
		}
		closing.receiver.Detach()
		closing.release()
		p.Loop.AfterClose("MessagePort", func() { p.Call(callback, realm.Undefined) })
		return hostObject(p, kept)
	},
}

// openPort takes (line, onMessage(value, transferred), onError, onEnd). The port starts out stopped and unreferenced.
func openPort(p *loader.Process, call goja.FunctionCall) goja.Value {
	onMessage, onError, onEnd := call.Argument(1), call.Argument(2), call.Argument(3)
	opened := &port{line: engine.HostState(call.Argument(0)).(*line)}
	opened.release = p.OnExit(func() {
		if opened.line != nil {
			opened.close()
		}
	})
	opened.receiver = mailbox.NewReceiver(p.Loop.NewHandle("MessagePort"), opened.in, func(message any) {
		var value goja.Value
		var transferred []goja.Value
		if thrown := p.Try(func() { value, transferred = message.(*clone.Message).Deserialize(p) }); thrown != nil {
			p.Call(onError, realm.Undefined, thrown.Value())
		} else {
			p.Call(onMessage, realm.Undefined, value, p.Array(transferred...))
		}
	}, func() { p.Call(onEnd, realm.Undefined) })
	opened.receiver.SetRef(false)
	return hostObject(p, opened)
}
