// Package loopback is the network inside one sandbox: ports and socket paths, joined by pipes.
// It is safe for any number of goroutines, and its errors are vfs.Errno values.
package loopback

import (
	"net/netip"
	"slices"
	"strings"
	"sync"

	"nodeglass/vfs"
)

const (
	firstEphemeralPort = 32768
	lastPort           = 65535
)

// Address is a port on an IP address, or else the path of a local socket.
type Address struct {
	IP   netip.Addr
	Port int
	Path string
	// IPv6Only keeps a listener on :: from IPv4 connections.
	IPv6Only bool
}

// ReusePort is the group of listeners that share any port but those that they get for 0.
const ReusePort = "reusePort"

// Network joins the processes of a sandbox. Set its fields before it is used.
type Network struct {
	// PortsChanged, if set, is called after a port starts or stops listening.
	PortsChanged func()
	// Outside, if set, is asked for connections to other hosts. It returns nil to refuse.
	Outside func(host string, port int, secure bool) *Conn

	mu        sync.Mutex
	listeners []*Listener
	portsUsed int
}

// Listener takes the connections to an address.
type Listener struct {
	Address

	network *Network
	asked   Address // its port may be 0
	group   string
	accept  func(*Conn)
}

// Listen has accept called, on the goroutine that connects, with each connection to an address.
// Port 0 stands for any free one. Listeners of one non-empty group share an address, in turn.
func (n *Network) Listen(address Address, group string, accept func(*Conn)) (*Listener, error) {
	if address.Path == "" && !isLocal(address.IP) {
		return nil, vfs.EADDRNOTAVAIL
	}
	defer n.announce()
	n.mu.Lock()
	defer n.mu.Unlock()
	l := &Listener{address, n, address, group, accept}
	shares := func(other *Listener) bool {
		return group != "" && other.group == group && (other.Address == address || other.asked == address && group != ReusePort)
	}
	if i := slices.IndexFunc(n.listeners, shares); i >= 0 {
		l.Address = n.listeners[i].Address
	} else {
		if address.Path == "" && address.Port == 0 {
			l.Port = n.freePort()
		}
		if slices.ContainsFunc(n.listeners, func(other *Listener) bool { return other.covers(l.Address) || l.covers(other.Address) }) {
			return nil, vfs.EADDRINUSE
		}
	}
	n.listeners = append(n.listeners, l)
	return l, nil
}

// Close stops listening. Connections that were made stay open.
func (l *Listener) Close() {
	n := l.network
	defer n.announce()
	n.mu.Lock()
	defer n.mu.Unlock()
	n.listeners = slices.DeleteFunc(n.listeners, func(other *Listener) bool { return other == l })
}

func (n *Network) announce() {
	if n.PortsChanged != nil {
		n.PortsChanged()
	}
}

// HasPath reports whether anything listens on a path.
func (n *Network) HasPath(path string) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return slices.ContainsFunc(n.listeners, func(l *Listener) bool { return l.Path == path })
}

// Ports lists the ports that are listening, in order.
func (n *Network) Ports() []int {
	n.mu.Lock()
	defer n.mu.Unlock()
	ports := []int{}
	for _, l := range n.listeners {
		if l.Path == "" {
			ports = append(ports, l.Port)
		}
	}
	slices.Sort(ports)
	return slices.Compact(ports)
}

// Connect connects to a listener of this network.
func (n *Network) Connect(to Address) (*Conn, error) { return n.ConnectFrom(Address{}, to) }

// ConnectFrom is Connect from a chosen address. Its IP and its port may each be left out.
func (n *Network) ConnectFrom(from, to Address) (*Conn, error) {
	switch to.IP {
	case netip.IPv4Unspecified():
		to.IP = localhost[0]
	case netip.IPv6Unspecified():
		to.IP = localhost[1]
	}
	if !from.IP.IsValid() || from.IP.IsUnspecified() {
		from.IP = to.IP
	} else if !isLocal(from.IP) {
		return nil, vfs.EADDRNOTAVAIL
	}
	n.mu.Lock()
	if from.Port != 0 && slices.ContainsFunc(n.listeners, func(l *Listener) bool { return l.covers(from) }) {
		n.mu.Unlock()
		return nil, vfs.EADDRINUSE
	}
	i := slices.IndexFunc(n.listeners, func(l *Listener) bool { return l.covers(to) })
	if i < 0 {
		n.mu.Unlock()
		return nil, vfs.ECONNREFUSED
	}
	l := n.listeners[i]
	n.listeners = append(slices.Delete(n.listeners, i, i+1), l) // the next in its group is first now
	if from.Port == 0 {
		from.Port = n.freePort()
	}
	n.mu.Unlock()

	client, server := Pair()
	if to.Path == "" {
		client.Local, client.Remote = from, to
		if l.IP.Is6() { // a dual-stack listener sees IPv4 addresses mapped
			from.IP = netip.AddrFrom16(from.IP.As16())
			to.IP = netip.AddrFrom16(to.IP.As16())
		}
		server.Local, server.Remote = to, from
	}
	l.accept(server)
	return client, nil
}

// Dial connects to a port of a host: this sandbox by any of its names, or what Outside allows.
// Only hosts outside can be secure. A host that cannot be reached gives ENETUNREACH.
func (n *Network) Dial(host string, port int, secure bool) (conn *Conn, err error) {
	err = vfs.ENETUNREACH
	for _, ip := range Lookup(host) {
		if !secure {
			if conn, err = n.Connect(Address{IP: ip, Port: port}); err == nil {
				return conn, nil
			}
		}
	}
	if n.Outside != nil {
		if conn = n.Outside(host, port, secure); conn != nil {
			return conn, nil
		}
	}
	return nil, err
}

var localhost = []netip.Addr{netip.AddrFrom4([4]byte{127, 0, 0, 1}), netip.IPv6Loopback()}

// Lookup returns the addresses of a host, if it is this sandbox.
func Lookup(host string) []netip.Addr {
	if name := strings.TrimSuffix(strings.ToLower(host), "."); name == "localhost" || strings.HasSuffix(name, ".localhost") {
		return localhost
	}
	if ip, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil && isLocal(ip.Unmap()) {
		return []netip.Addr{ip.Unmap()}
	}
	return nil
}

func isLocal(ip netip.Addr) bool { return ip.IsLoopback() || ip.IsUnspecified() }

// covers reports whether a connection to other would reach a listener at a.
func (a Address) covers(other Address) bool {
	if a.Path != "" || other.Path != "" {
		return a.Path == other.Path
	}
	return a.Port == other.Port && (a.IP == other.IP || a.IP.IsUnspecified() && (a.IP.Is4() == other.IP.Is4() || a.IP.Is6() && !a.IPv6Only))
}

func (n *Network) freePort() (port int) {
	for range len(n.listeners) + 1 {
		n.portsUsed++
		port = firstEphemeralPort + n.portsUsed%(lastPort-firstEphemeralPort)
		if !slices.ContainsFunc(n.listeners, func(l *Listener) bool { return l.Port == port }) {
			break
		}
	}
	return port
}
