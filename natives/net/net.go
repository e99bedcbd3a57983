// Package net is net and dns, over the sandbox's loopback network.
package net

import (
	"embed"
	"net/netip"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/natives/net/loopback"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "net",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"net":                  {Script: "net.js"},
		"dns":                  {Script: "dns.js"},
		"dns/promises":         {Alias: "dns.promises"},
		"internal/net/binding": loader.Binding(methods),
	},
}

// Host gives a process its network.
type Host interface{ Network() *loopback.Network }

func networkOf(p *loader.Process) *loopback.Network {
	host, ok := p.Host.(Host)
	if !ok {
		panic(p.Unsupported("net", "this process was given no network"))
	}
	return host.Network()
}

// Functions that can fail return an errno's code in place of their result.
var methods = realm.Methods[*loader.Process]{
	"isIP": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.ToValue(family(parseIP(call.Argument(0))))
	},
	// lookup(host) lists the addresses of a host that is this sandbox.
	"lookup": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		var found []goja.Value
		for _, ip := range loopback.Lookup(call.Argument(0).String()) {
			found = append(found, p.Record("address", ip.String(), "family", family(ip)))
		}
		return p.Array(found...)
	},
	// compareIPs(a, b) orders two valid addresses, taking a mapped one for its IPv4 address.
	"compareIPs": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.ToValue(parseIP(call.Argument(0)).Unmap().Compare(parseIP(call.Argument(1)).Unmap()))
	},
	// inSubnet(address, network, bits)
	"inSubnet": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		ip, subnet := parseIP(call.Argument(0)), netip.PrefixFrom(parseIP(call.Argument(1)), int(call.Argument(2).ToInteger()))
		return p.ToValue(subnet.Contains(ip.Unmap()) || subnet.Contains(netip.AddrFrom16(ip.As16())))
	},
	"listen":  listen,
	"connect": connect,
}

func parseIP(text goja.Value) netip.Addr {
	ip, _ := netip.ParseAddr(text.String()) // an invalid one has family 0
	return ip
}

func family(ip netip.Addr) int {
	return map[int]int{32: 4, 128: 6}[ip.BitLen()]
}
