package bridge

import (
	"context"
	"io"
	"slices"
	"sync"

	"nodeglass/natives/http/wire"
	"nodeglass/wasm/npm"
)

// outbound asks the page to make requests.
type outbound struct {
	outbox *outbox

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan *incoming
}

// post sends a call, and returns its id and where its reply will come.
func (out *outbound) post(call outgoing) (int, <-chan *incoming) {
	replies := make(chan *incoming, 1)
	out.mu.Lock()
	out.lastID++
	call.Type, call.ID = "call", out.lastID
	out.waiting[call.ID] = replies
	out.mu.Unlock()
	out.outbox.add(call)
	out.outbox.flush()
	return call.ID, replies
}

func (out *outbound) answered(reply *incoming) {
	out.mu.Lock()
	defer out.mu.Unlock()
	if replies := out.waiting[reply.ID]; replies != nil {
		replies <- reply
		delete(out.waiting, reply.ID)
	}
}

func await(ctx context.Context, replies <-chan *incoming) (*incoming, error) {
	select {
	case reply := <-replies:
		if reply.Error != nil {
			return nil, reply.Error
		}
		return reply, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// fetch makes a request, which lasts until its body is closed or ctx ends.
func (out *outbound) fetch(ctx context.Context, call outgoing) (*httpHead, io.ReadCloser, error) {
	call.Op = "fetch"
	id, replies := out.post(call)
	body := &remoteBody{out: out, id: id}
	body.ctx, body.cancel = context.WithCancel(ctx)
	context.AfterFunc(body.ctx, func() { out.post(outgoing{Op: "cancel", Body: id}) })
	reply, err := await(ctx, replies)
	if err != nil {
		body.cancel()
		return nil, nil, err
	}
	return reply.Value, body, nil
}

// forProgram is sandbox.Options.Outside.
func (out *outbound) forProgram(ctx context.Context, request *wire.Message) (*wire.Message, error) {
	payload, err := io.ReadAll(request.Body)
	if err != nil {
		return nil, err
	}
	head, body, err := out.fetch(ctx, outgoing{Request: headOf(request.Head), payload: payload})
	if err != nil {
		return nil, err
	}
	return &wire.Message{Head: head.toWire(), Body: body}, nil
}

// forNpm is an npm.Fetch.
func (out *outbound) forNpm(ctx context.Context, url, accept string) (npm.Response, error) {
	request := headOf(wire.Head{Method: "GET", Target: url, Headers: []string{"Accept", accept}})
	head, body, err := out.fetch(ctx, outgoing{Request: request, ForNpm: true})
	if err != nil {
		return npm.Response{}, err
	}
	return npm.Response{Status: head.Status, Body: body}, nil
}

type remoteBody struct {
	out    *outbound
	id     int
	ctx    context.Context
	cancel context.CancelFunc
	piece  []byte
}

func (b *remoteBody) Read(into []byte) (int, error) {
	if len(b.piece) == 0 {
		_, replies := b.out.post(outgoing{Op: "read", Body: b.id})
		reply, err := await(b.ctx, replies)
		if err != nil {
			return 0, err
		}
		if b.piece = reply.payload; len(b.piece) == 0 {
			return 0, io.EOF
		}
	}
	n := copy(into, b.piece)
	b.piece = b.piece[n:]
	return n, nil
}

func (b *remoteBody) Close() error {
	b.cancel()
	return nil
}

// On the wire a header is bytes; in a browser it is the Latin-1 characters with those numbers.

func headOf(head wire.Head) *httpHead {
	h := &httpHead{Method: head.Method, URL: head.Target, Status: head.Status, StatusText: fromLatin1(head.Reason)}
	h.Headers = [][2]string{}
	for header := range slices.Chunk(head.Headers, 2) {
		h.Headers = append(h.Headers, [2]string{header[0], fromLatin1(header[1])})
	}
	return h
}

func (h *httpHead) toWire() wire.Head {
	head := wire.Head{Method: h.Method, Target: h.URL, Status: h.Status, Reason: toLatin1(h.StatusText)}
	for _, header := range h.Headers {
		head.Headers = append(head.Headers, header[0], toLatin1(header[1]))
	}
	return head
}

func fromLatin1(bytes string) string {
	characters := make([]rune, len(bytes))
	for i := range len(bytes) {
		characters[i] = rune(bytes[i])
	}
	return string(characters)
}

func toLatin1(text string) string {
	var bytes []byte
	for _, character := range text {
		bytes = append(bytes, byte(character))
	}
	return string(bytes)
}
