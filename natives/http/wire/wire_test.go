package wire

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"nodeglass/natives/net/loopback"
)

// parse feeds text in pieces of the given size, and writes down what is found.
func parse(text string, responses bool, size int) string {
	p := Parser{Responses: responses, MaxHeadSize: 200}
	var found strings.Builder
	for {
		switch event, err := p.Next(); {
		case err != nil:
			failure, _ := errors.AsType[*Error](err)
			return found.String() + failure.Code
		case event == GotHead:
			fmt.Fprintf(&found, "%s%s%d%q alive=%v|", p.Head.Method, p.Head.Target, p.Head.Status, p.Head.Headers, p.KeepAlive)
		case event == GotBody:
			found.Write(p.Body)
		case event == GotEnd:
			fmt.Fprintf(&found, "|end%q ", p.Trailers)
		case p.closed:
			return found.String()
		case text == "":
			p.Close()
		default:
			n := min(size, len(text))
			p.Feed([]byte(text[:n]))
			text = text[n:]
		}
	}
}

var samples = []struct{ text, want string }{
	{"GET / HTTP/1.1\r\nA: b \r\n\r\nGET /2 HTTP/1.0\r\n\r\n", `GET/0["A" "b"] alive=true||end[] GET/20[] alive=false||end[] `},
	{"POST / HTTP/1.1\r\nContent-Length: 3\r\n\r\nabc", `POST/0["Content-Length" "3"] alive=true|abc|end[] `},
	{"PUT / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2;x=y\r\nab\r\n1\r\nc\r\n0\r\nT: v\r\n\r\n", `PUT/0["Transfer-Encoding" "chunked"] alive=true|abc|end["T" "v"] `},
	{"HTTP/1.1 200 OK\r\n\r\nuntil close", `200[] alive=false|until close|end[] `},
	{"HTTP/1.1 304 Not Modified\r\nContent-Length: 5\r\n\r\n", `304["Content-Length" "5"] alive=true||end[] `},
	{"hello", "HPE_INVALID_METHOD"},
	{"GET / HTTP/1.1\r\nBad Name: 1\r\n\r\n", "HPE_INVALID_HEADER_TOKEN"},
	{"GET / HTTP/1.1\r\nContent-Length: -1\r\n\r\n", "HPE_INVALID_CONTENT_LENGTH"},
	{"GET / HTTP/1.1\r\nContent-Length: 1\r\nTransfer-Encoding: chunked\r\n\r\n", "HPE_INVALID_TRANSFER_ENCODING"},
	{"GET / HTTP/1.1\r\n" + strings.Repeat("A: b\r\n", 40), "HPE_HEADER_OVERFLOW"},
}

func TestParsesHoweverTheBytesArrive(t *testing.T) {
	for _, sample := range samples {
		for _, size := range []int{1, 7, 1000} {
			if got := parse(sample.text, strings.HasPrefix(sample.text, "HTTP"), size); got != sample.want {
				t.Errorf("%q in pieces of %d:\n got %s\nwant %s", sample.text, size, got, sample.want)
			}
		}
	}
}

func TestDamagedMessagesParseTheSameInAnyPieces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		text := []byte(samples[random.IntN(5)].text)
		responses := text[0] == 'H'
		text[random.IntN(len(text))] = "\r\n :0f\x00-"[random.IntN(8)]
		if whole, pieces := parse(string(text), responses, 1000), parse(string(text), responses, 3); whole != pieces {
			t.Fatalf("%q: %s whole, but %s in pieces", text, whole, pieces)
		}
	}
}

func TestRoundTripToServe(t *testing.T) {
	client, server := loopback.Pair()
	go Serve(t.Context(), server, func(request *Message) (*Message, error) {
		body, err := io.ReadAll(request.Body)
		return &Message{Head{Status: 201, Reason: request.Target}, strings.NewReader(strings.ToUpper(string(body)))}, err
	})
	sent := strings.Repeat("body", 50_000)
	response, err := RoundTrip(t.Context(), client, Head{Method: "POST", Target: "/x"}, []byte(sent))
	if err != nil {
		t.Fatal(err)
	}
	if body, err := io.ReadAll(response.Body); err != nil || response.Status != 201 || response.Reason != "/x" || string(body) != strings.ToUpper(sent) {
		t.Fatalf("got %+v with %d bytes, error %v", response.Head, len(body), err)
	}
}
