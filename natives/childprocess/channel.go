package childprocess

import (
	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/natives/clone"
	"nodeglass/natives/net"
	"nodeglass/natives/net/loopback"
	"nodeglass/natives/worker/mailbox"
	"nodeglass/vfs"
)

// childChannel is the child's end of an IPC channel, as one of its descriptors.
type childChannel struct {
	mailbox.End
	proc.Holders
}

// envelope is one message on a channel.
type envelope struct {
	content *clone.Message
	socket  *loopback.Conn // may be nil
}

// channel is one process's hold on an IPC channel.
type channel struct {
	p        *loader.Process
	end      mailbox.End
	receiver *mailbox.Receiver
}

var channelMethods = realm.Methods[*channel]{
	// listen takes (onMessage, onEnd), and comes before the others.
	"listen": func(c *channel, call goja.FunctionCall) goja.Value {
		onMessage, onEnd := call.Argument(0), call.Argument(1)
		c.receiver = mailbox.NewReceiver(c.p.Loop.NewHandle("PipeWrap"), c.end.In,
			func(message any) { c.p.Call(onMessage, realm.Undefined, c.open(message.(envelope))...) },
			func() { c.p.Call(onEnd, realm.Undefined) })
		c.receiver.SetStarted(true)
		return realm.Undefined
	},
	// send takes (message, socket), and reports whether the other end is still there.
	"send": func(c *channel, call goja.FunctionCall) goja.Value {
		message := envelope{clone.Serialize(c.p, call.Argument(0), nil), net.ShareConn(call.Argument(1))}
		delivered := c.end.Out.Put(message)
		if !delivered && message.socket != nil {
			message.socket.Close()
		}
		return c.p.ToValue(delivered)
	},
	"setRef": func(c *channel, call goja.FunctionCall) goja.Value {
		c.receiver.SetRef(call.Argument(0).ToBoolean())
		return realm.Undefined
	},
	"close": func(c *channel, _ goja.FunctionCall) goja.Value {
		c.receiver.Detach()
		c.end.Close()
		return realm.Undefined
	},
}

func newChannel(p *loader.Process, end mailbox.End) *goja.Object {
	p.OnExit(end.Close)
	return channelMethods.Install(&p.Realm, p.NewObject(), &channel{p: p, end: end})
}

func (c *channel) open(message envelope) []goja.Value {
	value, _ := message.content.Deserialize(c.p)
	if message.socket == nil {
		return []goja.Value{value}
	}
	return []goja.Value{value, net.NewSocket(c.p, message.socket)}
}

// parentChannel takes the descriptor that NODE_CHANNEL_FD names.
func parentChannel(p *loader.Process, call goja.FunctionCall) goja.Value {
	inherited, ok := hostOf(p).Stream(int(call.Argument(0).ToInteger())).(*childChannel)
	if !ok {
		panic(p.SystemError(vfs.EBADF, "open", "(NODE_CHANNEL_FD does not name an IPC channel)"))
	}
	return newChannel(p, inherited.End)
}
