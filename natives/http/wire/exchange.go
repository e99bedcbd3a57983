package wire

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"nodeglass/natives/net/loopback"
	"nodeglass/vfs/pipe"
)

// Message is a request or a response, for Go code that speaks HTTP: the embedder's fetch, curl,
// and the way out to the origins that the embedder allows.
type Message struct {
	Head
	Body io.Reader // may be nil in one that is to be sent
}

// RoundTrip sends a request over a connection, and returns the response once its head has come.
// The caller closes the connection when it has read enough of the body.
func RoundTrip(ctx context.Context, conn *loopback.Conn, request Head, body []byte) (*Message, error) {
	request.Headers = append(withoutFraming(request.Headers), "Connection", "close")
	if len(body) > 0 || request.Method == "POST" || request.Method == "PUT" {
		request.Headers = append(request.Headers, "Content-Length", fmt.Sprint(len(body)))
	}
	// A server may answer before it has read the body, and what it answers says how that went.
	go conn.WriteContext(ctx, append(request.encode(), body...)) //nolint:errcheck

	r := &reader{ctx: ctx, conn: conn, Parser: Parser{Responses: true, MaxHeadSize: 1 << 20}}
	for {
		event, err := r.next()
		if err != nil {
			return nil, err
		}
		if event == GotHead && r.Head.Status >= 200 {
			if request.Method == "HEAD" {
				r.SkipBody()
			}
			return &Message{r.Head, r}, nil
		}
	}
}

// Serve answers one request on a connection with what answer returns, and closes the connection.
// If answer or the body that it returns fails, the client gets ECONNRESET.
func Serve(ctx context.Context, conn *loopback.Conn, answer func(request *Message) (*Message, error)) {
	r := &reader{ctx: ctx, conn: conn, Parser: Parser{MaxHeadSize: 1 << 20}}
	var response *Message
	_, err := r.next()
	if err == nil {
		response, err = answer(&Message{r.Head, r})
	}
	if err == nil {
		response.Headers = append(withoutFraming(response.Headers), "Connection", "close")
		_, err = conn.Write(response.encode())
	}
	if err == nil && response.Body != nil {
		_, err = io.Copy(conn, response.Body)
	}
	if err != nil {
		conn.Reset()
	}
	conn.Close()
}

func withoutFraming(headers []string) (kept []string) {
	for pair := range slices.Chunk(headers, 2) {
		if !slices.Contains([]string{"connection", "content-length", "transfer-encoding", "keep-alive"}, strings.ToLower(pair[0])) {
			kept = append(kept, pair...)
		}
	}
	return kept
}

func (h *Head) encode() []byte {
	var text bytes.Buffer
	if h.Method != "" {
		fmt.Fprintf(&text, "%s %s HTTP/1.1\r\n", h.Method, h.Target)
	} else {
		fmt.Fprintf(&text, "HTTP/1.1 %d %s\r\n", h.Status, h.Reason)
	}
	for pair := range slices.Chunk(h.Headers, 2) {
		fmt.Fprintf(&text, "%s: %s\r\n", pair[0], pair[1])
	}
	return append(text.Bytes(), "\r\n"...)
}

// reader feeds a parser from a connection. After a head, it reads that message's body.
type reader struct {
	Parser
	ctx  context.Context
	conn *loopback.Conn
	done bool
}

func (r *reader) next() (Event, error) {
	for {
		if event, err := r.Next(); event != NeedMore || err != nil {
			return event, err
		}
		if r.closed {
			return NeedMore, io.ErrUnexpectedEOF
		}
		chunk := make([]byte, pipe.Capacity)
		n, err := r.conn.ReadContext(r.ctx, chunk)
		if r.Feed(chunk[:n]); errors.Is(err, io.EOF) {
			r.Close()
		} else if err != nil {
			return NeedMore, err
		}
	}
}

func (r *reader) Read(into []byte) (int, error) {
	for len(r.Body) == 0 {
		if r.done {
			return 0, io.EOF
		}
		event, err := r.next()
		if err != nil {
			return 0, err
		}
		r.done = event == GotEnd
	}
	n := copy(into, r.Body)
	r.Body = r.Body[n:]
	return n, nil
}
