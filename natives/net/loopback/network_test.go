package loopback

import (
	"errors"
	"net/netip"
	"slices"
	"testing"

	"nodeglass/vfs"
)

func TestOnlyTheSandboxIsReachable(t *testing.T) {
	var n Network
	if _, err := n.Listen(Address{IP: netip.IPv6Unspecified(), Port: 80}, "", func(*Conn) {}); err != nil {
		t.Fatal(err)
	}
	for host, want := range map[string]error{
		"localhost": nil, "app.LOCALHOST.": nil, "127.0.0.9": nil, "[::1]": nil, "0.0.0.0": nil,
		"example.test": vfs.ENETUNREACH, "localhost.example.test": vfs.ENETUNREACH, "192.0.2.1": vfs.ENETUNREACH,
	} {
		if _, err := n.Dial(host, 80, false); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", host, err, want)
		}
	}
	if _, err := n.Dial("localhost", 81, false); !errors.Is(err, vfs.ECONNREFUSED) {
		t.Errorf("closed port: %v", err)
	}
}

func TestAGroupSharesAPortInTurn(t *testing.T) {
	var n Network
	var served []int
	for worker := range 2 {
		if _, err := n.Listen(Address{IP: netip.IPv4Unspecified()}, "cluster", func(*Conn) { served = append(served, worker) }); err != nil {
			t.Fatal(err)
		}
	}
	shared := Address{IP: localhost[0], Port: n.Ports()[0]}
	for range 4 {
		_, _ = n.Connect(shared)
	}
	if !slices.Equal(served, []int{0, 1, 0, 1}) {
		t.Errorf("served by %v", served)
	}
	if _, err := n.Listen(shared, "", nil); !errors.Is(err, vfs.EADDRINUSE) {
		t.Errorf("outsider: %v", err)
	}
}
