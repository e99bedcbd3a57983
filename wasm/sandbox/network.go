package sandbox

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"nodeglass/natives/http/wire"
	"nodeglass/natives/net/loopback"
	"nodeglass/vfs"
)

var defaultPorts = map[string]int{"http": 80, "https": 443}

// Network is for the net module.
func (p *process) Network() *loopback.Network { return p.sandbox.Network }

// Fetch implements shell.System.
func (p *process) Fetch(ctx context.Context, request wire.Head, body []byte) (*wire.Message, func(), error) {
	return p.sandbox.Fetch(ctx, request, body)
}

// Fetch sends a request whose target is a whole URL, as a program of the sandbox would. The caller
// calls done when it has read enough of the response.
func (s *Sandbox) Fetch(ctx context.Context, request wire.Head, body []byte) (response *wire.Message, done func(), err error) {
	target, err := url.Parse(request.Target)
	if err != nil || defaultPorts[target.Scheme] == 0 {
		return nil, nil, fmt.Errorf("%w: not an http URL", vfs.EINVAL)
	}
	port, _ := strconv.Atoi(target.Port()) // Parse has checked it, if there is one
	conn, err := s.Network.Dial(target.Hostname(), cmp.Or(port, defaultPorts[target.Scheme]), target.Scheme == "https")
	if err != nil {
		return nil, nil, err
	}
	request.Target = target.RequestURI()
	if request.Values("host") == nil {
		request.Headers = append([]string{"Host", target.Host}, request.Headers...)
	}
	if response, err = wire.RoundTrip(ctx, conn, request, body); err != nil {
		conn.Close()
		return nil, nil, err
	}
	return response, func() { conn.Close() }, nil
}

// dialOutside connects a program to Options.Outside, if the host is one of Options.Origins.
func (s *Sandbox) dialOutside(host string, port int, secure bool) *loopback.Conn {
	origin := originOf(host, port, secure)
	if !slices.Contains(s.options.Origins, origin) {
		return nil
	}
	ours, theirs := loopback.Pair()
	go func() {
		ctx, cancel := context.WithCancel(s.lifetime)
		defer cancel()
		defer func() {
			if recover() != nil { // it fails this request, and not the whole sandbox
				ours.Reset()
				ours.Close()
			}
		}()
		wire.Serve(ctx, ours, func(request *wire.Message) (*wire.Message, error) {
			if !strings.HasPrefix(request.Target, "/") {
				return nil, vfs.EINVAL
			}
			request.Target = origin + request.Target
			return s.options.Outside(ctx, request)
		})
	}()
	return theirs
}

func originOf(host string, port int, secure bool) string {
	scheme := "http"
	if secure {
		scheme = "https"
	}
	if strings.Contains(host, ":") {
		host = "[" + host + "]"
	}
	if port != defaultPorts[scheme] {
		host += ":" + strconv.Itoa(port)
	}
	return scheme + "://" + strings.ToLower(host)
}
