//go:build js && wasm

package main

import (
	"context"
	"encoding/json"
	"io"
	"syscall/js"

	"nodeglass/natives/zlib"
	"nodeglass/natives/zlib/codec"
	"nodeglass/wasm/jsbytes"
)

func init() { zlib.OpenExtra = openRemoteStream }

// remoteStream is a stream that lives in wasm/compression.
type remoteStream struct {
	program js.Value
	id      int
	err     error
}

func openRemoteStream(ctx context.Context, request codec.Request) (codec.Stream, error) {
	program, err := loadExtra(ctx, "compression")
	if err != nil {
		return nil, err
	}
	text, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	return &remoteStream{program: program, id: program.Call("open", string(text)).Int()}, nil
}

// call notes the failure, if that is what the answer is. A stream that has failed does no more.
func (s *remoteStream) call(method string, args ...any) (answer js.Value) {
	if s.err != nil {
		return js.Undefined()
	}
	if answer = s.program.Call(method, args...); answer.Type() == js.TypeString {
		failure := new(codec.Error)
		_ = json.Unmarshal([]byte(answer.String()), failure) // the other program wrote it
		s.err = failure
	}
	return answer
}

func (s *remoteStream) Push(input []byte, flush codec.Flush) {
	s.call("push", s.id, jsbytes.ToJS(input), int(flush))
}

func (s *remoteStream) Pull(into []byte) (int, error) {
	switch output := s.call("pull", s.id, len(into)); {
	case s.err != nil:
		return 0, s.err
	case output.IsNull():
		return 0, io.EOF
	default:
		return js.CopyBytesToGo(into, output), nil
	}
}

func (s *remoteStream) Unread() int { return s.program.Call("unread", s.id).Int() }

func (s *remoteStream) Close() { s.program.Call("close", s.id) }
