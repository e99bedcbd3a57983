package net

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strconv"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/loop"
	"nodeglass/loader/realm"
	"nodeglass/natives/net/loopback"
	"nodeglass/vfs"
	"nodeglass/vfs/pipe"
)

// handle is what a server and a socket have in common.
type handle struct {
	*loader.Process
	events  *loop.Handle
	release func()
}

func newHandle(p *loader.Process, kind string, release func()) *handle {
	return &handle{p, p.Loop.NewHandle(kind), p.OnExit(release)}
}

func (h *handle) close() {
	h.events.Close()
	h.release()
}

var handleMethods = realm.Methods[*handle]{
	"setRef": func(h *handle, call goja.FunctionCall) goja.Value {
		h.events.SetRef(call.Argument(0).ToBoolean())
		return realm.Undefined
	},
	// close(callback)
	"close": func(h *handle, call goja.FunctionCall) goja.Value {
		h.close()
		if callback := call.Argument(0); !goja.IsUndefined(callback) {
			h.Loop.AfterClose("CloseReq", func() { h.Call(callback, realm.Undefined) })
		}
		return realm.Undefined
	},
}

func codeOf(p *loader.Process, err error) goja.Value {
	errno, ok := errors.AsType[vfs.Errno](err)
	switch {
	case err == nil:
		return realm.Undefined
	case !ok:
		errno = vfs.ECANCELED
	}
	return p.String(errno.Code())
}

func describe(p *loader.Process, address loopback.Address) goja.Value {
	if !address.IP.IsValid() {
		return p.NewObject()
	}
	return p.Record("address", address.IP.String(), "family", "IPv"+strconv.Itoa(family(address.IP)), "port", address.Port)
}

func addressOf(p *loader.Process, options goja.Value) loopback.Address {
	if path := realm.Get(options, "path"); path.ToBoolean() {
		address := loopback.Address{Path: path.String()}
		if hasFile(address) {
			address.Path = p.Modules().Resolver.Absolute(address.Path)
		}
		return address
	}
	return loopback.Address{
		IP: parseIP(realm.Get(options, "host")), Port: int(realm.Get(options, "port").ToInteger()),
		IPv6Only: realm.Get(options, "ipv6Only").ToBoolean(),
	}
}

// listen({ host, port, ipv6Only } or { path }, group, onConnection)
func listen(p *loader.Process, call goja.FunctionCall) goja.Value {
	address, onConnection := addressOf(p, call.Argument(0)), call.Argument(2)
	if err := makeSocketFile(p, address); err != nil {
		return codeOf(p, err)
	}
	var listener *loopback.Listener
	waiting := new(backlog)
	h := newHandle(p, "TCPServerWrap", func() {
		if listener != nil {
			listener.Close()
			removeSocketFile(p, address)
		}
		waiting.refuseAll()
	})
	listener, err := networkOf(p).Listen(address, call.Argument(1).String(), func(conn *loopback.Conn) {
		waiting.add(conn)
		h.events.Post(func() { p.Call(onConnection, realm.Undefined, newSocket(p, waiting.take())) })
	})
	if err != nil {
		h.close()
		return codeOf(p, err)
	}
	return p.Assign(handleMethods.Install(&p.Realm, p.NewObject(), h), "local", describe(p, listener.Address))
}

// connect({ host, port, secure } or { path }, from?). With from, which is a host and a port, the host is an address.
func connect(p *loader.Process, call goja.FunctionCall) goja.Value {
	options := call.Argument(0)
	var conn *loopback.Conn
	var err error
	if to := addressOf(p, options); to.Path != "" || len(call.Arguments) > 1 {
		if err = checkSocketFile(p, to); err == nil {
			conn, err = networkOf(p).ConnectFrom(addressOf(p, call.Argument(1)), to)
		}
	} else {
		conn, err = networkOf(p).Dial(realm.Get(options, "host").String(), to.Port, realm.Get(options, "secure").ToBoolean())
	}
	if err != nil {
		return codeOf(p, err)
	}
	return newSocket(p, conn)
}

type socket struct {
	*handle
	conn    *loopback.Conn
	scratch []byte
	ctx     context.Context // ends when this process lets go of conn
}

func newSocket(p *loader.Process, conn *loopback.Conn) *goja.Object {
	ctx, cancel := context.WithCancel(p.Context())
	s, kind := &socket{conn: conn, ctx: ctx}, "TCPSocketWrap"
	if !conn.Local.IP.IsValid() {
		kind = "PipeWrap"
	}
	s.handle = newHandle(p, kind, func() {
		cancel()
		conn.Close()
	})
	object := engine.NewHostObject(socketMethods.Install(&p.Realm, handleMethods.Install(&p.Realm, p.NewObject(), s.handle), s), s)
	return p.Assign(object, "local", describe(p, conn.Local), "remote", describe(p, conn.Remote))
}

// NewSocket returns a connected net.Socket that takes over conn.
func NewSocket(p *loader.Process, conn *loopback.Conn) goja.Value {
	object := p.Construct(realm.Get(p.Builtin("net"), "Socket"), p.Record("handle", newSocket(p, conn)))
	p.Invoke(object, "read", p.ToValue(0))
	return object
}

// ShareConn returns the connection of a net.Socket, for the caller to close. It returns nil for any other value.
func ShareConn(object goja.Value) *loopback.Conn {
	s, ok := engine.HostState(realm.Get(object, "_handle")).(*socket)
	if !ok {
		return nil
	}
	s.conn.Share()
	return s.conn
}

var socketMethods = realm.Methods[*socket]{
	// read(callback) calls it once: with an error's code, or with undefined and a Buffer or null at the end.
	"read": func(s *socket, call goja.FunctionCall) goja.Value {
		callback := call.Argument(0)
		if s.scratch == nil {
			s.scratch = make([]byte, pipe.Capacity)
		}
		s.events.Go(func() {
			n, err := s.conn.ReadContext(s.ctx, s.scratch)
			s.events.Post(func() {
				if errors.Is(err, io.EOF) {
					s.Call(callback, realm.Undefined, realm.Undefined, realm.Null)
				} else {
					s.Call(callback, realm.Undefined, codeOf(s.Process, err), s.Buffer(bytes.Clone(s.scratch[:n])))
				}
			})
		})
		return realm.Undefined
	},
	// write(bytes, callback) calls it, at once if all of them fit, with an error's code or undefined.
	"write": func(s *socket, call goja.FunctionCall) goja.Value {
		data, callback := s.WantBytes(call.Argument(0), "chunk"), call.Argument(1)
		n, err := s.conn.Offer(data)
		done := func() { s.Call(callback, realm.Undefined, codeOf(s.Process, err)) }
		if err != nil || n == len(data) {
			done()
		} else {
			rest := bytes.Clone(data[n:])
			s.Loop.Work("WriteWrap", func() { _, err = s.conn.WriteContext(s.ctx, rest) }, done)
		}
		return realm.Undefined
	},
	"shutdown": func(s *socket, _ goja.FunctionCall) goja.Value {
		s.conn.CloseWrite()
		return realm.Undefined
	},
	"reset": func(s *socket, _ goja.FunctionCall) goja.Value {
		s.conn.Reset()
		return realm.Undefined
	},
}
