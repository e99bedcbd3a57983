package pipe

import (
	"bytes"
	"context"
	"errors"
	"io"
	"testing"

	"nodeglass/vfs"
)

func TestCarriesMoreThanItsCapacity(t *testing.T) {
	var p Pipe
	sent := bytes.Repeat([]byte("0123456789"), Capacity)
	go func() {
		_, _ = p.Write(sent)
		p.Close()
	}()
	if got, err := io.ReadAll(&p); err != nil || !bytes.Equal(got, sent) {
		t.Fatalf("read %d bytes of %d, error %v", len(got), len(sent), err)
	}
}

func TestAbandonedReadTakesNothing(t *testing.T) {
	p := Holding([]byte("kept"))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if n, err := p.ReadContext(ctx, make([]byte, 4)); n != 0 || !errors.Is(err, context.Canceled) {
		t.Fatalf("abandoned read gave %d, %v", n, err)
	}
	if got, _ := io.ReadAll(p); string(got) != "kept" {
		t.Fatalf("next read gave %q", got)
	}
}

func TestClosingTheReaderFailsAWaitingWriter(t *testing.T) {
	var p Pipe
	if n, _ := p.Offer(make([]byte, 2*Capacity)); n != Capacity {
		t.Fatalf("took %d bytes", n)
	}
	go p.CloseRead()
	if _, err := p.Write([]byte("more")); !errors.Is(err, vfs.EPIPE) {
		t.Fatalf("got %v", err)
	}
}
