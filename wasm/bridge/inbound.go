package bridge

import (
	"context"
	"errors"
	"io"
	"sync"

	"nodeglass/wasm/sandbox"
)

// inbound serves box.fetch. Each call is answered from a goroutine of its own.
type inbound struct {
	box    *sandbox.Sandbox
	outbox *outbox

	mu        sync.Mutex
	exchanges map[int]*exchange
}

type exchange struct {
	cancel context.CancelFunc
	url    string
	body   io.Reader // set before the page can ask for it
}

func (in *inbound) call(call *incoming) {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch open := in.exchanges[call.Body]; {
	case call.Op == "fetch":
		ctx, cancel := context.WithCancel(context.Background())
		in.exchanges[call.ID] = &exchange{cancel: cancel, url: call.Request.URL}
		go in.fetch(ctx, in.exchanges[call.ID], call)
	case call.Op == "cancel":
		in.closeLocked(call.Body)
		in.outbox.add(outgoing{Type: "reply", ID: call.ID})
	case open == nil:
		in.outbox.add(outgoing{Type: "reply", ID: call.ID, Error: &failure{"The connection is closed", "ECONNRESET"}})
	default:
		go in.read(open, call)
	}
}

func (in *inbound) fetch(ctx context.Context, open *exchange, call *incoming) {
	response, done, err := in.box.Fetch(ctx, call.Request.toWire(), call.payload)
	if err != nil {
		in.fail(call.ID, call.ID, err, open.url)
		return
	}
	context.AfterFunc(ctx, done)
	open.body = response.Body
	in.reply(outgoing{ID: call.ID, Value: headOf(response.Head)})
}

func (in *inbound) read(open *exchange, call *incoming) {
	piece := make([]byte, pieceSize)
	n, err := io.ReadAtLeast(open.body, piece, 1)
	if err != nil && !errors.Is(err, io.EOF) {
		in.fail(call.ID, call.Body, err, open.url)
		return
	}
	if n == 0 {
		in.close(call.Body)
	}
	in.reply(outgoing{ID: call.ID, payload: piece[:n]})
}

func (in *inbound) fail(id, exchangeID int, err error, url string) {
	in.close(exchangeID)
	in.reply(outgoing{ID: id, Error: failureOf(err, "fetch '"+url+"'")})
}

func (in *inbound) reply(reply outgoing) {
	reply.Type = "reply"
	in.outbox.add(reply)
	in.outbox.flush()
}

func (in *inbound) close(id int) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.closeLocked(id)
}

func (in *inbound) closeLocked(id int) {
	if open := in.exchanges[id]; open != nil {
		open.cancel()
		delete(in.exchanges, id)
	}
}
