// Package wire reads and writes HTTP/1.1, without the download that net/http and its TLS would cost.
package wire

import (
	"bytes"
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// DefaultMaxHeadSize is Node's limit on a start line and its headers.
const DefaultMaxHeadSize = 16 << 10

// Methods lists the methods that a server accepts.
var Methods = strings.Fields(`ACL BIND CHECKOUT CONNECT COPY DELETE GET HEAD LINK LOCK M-SEARCH MERGE MKACTIVITY MKCALENDAR MKCOL
	MOVE NOTIFY OPTIONS PATCH POST PROPFIND PROPPATCH PURGE PUT QUERY REBIND REPORT SEARCH SOURCE SUBSCRIBE TRACE UNBIND UNLINK
	UNLOCK UNSUBSCRIBE`)

// Head is the start line and the headers of a message. Its strings hold the bytes as they were sent.
type Head struct {
	Method, Target string // of a request
	Status         int    // of a response
	Reason         string
	Major, Minor   int      // of the version of HTTP
	Headers        []string // name, value, name, value
}

// Values returns the comma-separated values of a header, in lower case.
func (h *Head) Values(name string) []string {
	var values []string
	for i := 0; i < len(h.Headers); i += 2 {
		if strings.EqualFold(h.Headers[i], name) {
			for value := range strings.SplitSeq(h.Headers[i+1], ",") {
				values = append(values, strings.ToLower(strings.TrimSpace(value)))
			}
		}
	}
	return values
}

func (h *Head) indexOf(name string) int {
	return slices.IndexFunc(h.Headers, func(text string) bool { return strings.EqualFold(text, name) })
}

// Error is a malformed message, with the code and reason that Node gives.
type Error struct{ Code, Reason string }

func (e *Error) Error() string { return strings.TrimSuffix("Parse Error: "+e.Reason, ": ") }

// Event is what a parser has found.
type Event int

// A message is a GotHead, any number of GotBody, and a GotEnd.
const (
	NeedMore Event = iota
	GotHead
	GotBody
	GotEnd
)

type state int

const (
	atStart state = iota
	inHeaders
	inBody
	inBodyUntilClose
	atChunkSize
	inChunk
	atChunkEnd
	inTrailers
	inUnknownEncoding
)

// Parser reads a sequence of requests or of responses, from bytes that arrive in pieces.
type Parser struct {
	Responses   bool
	MaxHeadSize int
	// Lenient accepts folded headers, bare line feeds and control characters in values.
	Lenient bool

	// After GotHead, Head describes the message, and KeepAlive says whether another may follow.
	Head      Head
	KeepAlive bool
	Body      []byte   // after GotBody, until the next call
	Trailers  []string // after GotEnd

	pending   []byte
	state     state
	remaining uint64 // of the body or the chunk
	headSize  int
	closed    bool
}

// Feed adds bytes that have arrived.
func (p *Parser) Feed(data []byte) { p.pending = append(p.pending, data...) }

// Close says that no more bytes will arrive, which ends a response that has no stated length.
func (p *Parser) Close() { p.closed = true }

// SkipBody says, after GotHead, that the message has no body whatever its headers say.
func (p *Parser) SkipBody() { p.state, p.remaining = inBody, 0 }

// Rest takes the bytes that have not been parsed, for a connection that leaves HTTP.
func (p *Parser) Rest() []byte { return p.take(uint64(len(p.pending))) }

// Unparsed counts the bytes that have arrived and have not been parsed.
func (p *Parser) Unparsed() int { return len(p.pending) }

// InMessage reports whether a message has begun and has not ended.
func (p *Parser) InMessage() bool {
	return p.state != atStart || len(bytes.Trim(p.pending, "\r\n")) > 0
}

// Next parses up to the next event.
func (p *Parser) Next() (Event, error) {
	event, err := p.advance()
	if event == NeedMore && err == nil && p.closed && !p.Responses && p.InMessage() {
		err = &Error{Code: "HPE_INVALID_EOF_STATE"}
	}
	return event, err
}

func (p *Parser) advance() (Event, error) {
	for {
		switch p.state {
		case inUnknownEncoding:
			return NeedMore, &Error{"HPE_INVALID_TRANSFER_ENCODING", "Request has invalid `Transfer-Encoding`"}
		case inBody, inChunk:
			if p.remaining > 0 {
				p.Body = p.take(p.remaining)
				p.remaining -= uint64(len(p.Body))
				return p.bodyEvent(), nil
			}
			if p.state == inBody {
				return p.end(), nil
			}
			p.state = atChunkEnd
		case inBodyUntilClose:
			if p.Body = p.Rest(); len(p.Body) == 0 && p.closed {
				return p.end(), nil
			}
			return p.bodyEvent(), nil
		default:
			line, complete, err := p.line()
			if !complete {
				return NeedMore, err
			}
			if event, err := p.readLine(line); event != NeedMore || err != nil {
				return event, err
			}
		}
	}
}

func (p *Parser) bodyEvent() Event {
	if len(p.Body) == 0 {
		return NeedMore
	}
	return GotBody
}

func (p *Parser) end() Event {
	p.state, p.headSize = atStart, 0
	return GotEnd
}

func (p *Parser) take(most uint64) []byte {
	n := min(most, uint64(len(p.pending)))
	taken := p.pending[:n:n]
	p.pending = p.pending[n:]
	return taken
}

func (p *Parser) line() (line string, complete bool, err error) {
	before, _, complete := bytes.Cut(p.pending, []byte("\n"))
	if p.headSize+len(before) > p.MaxHeadSize {
		if p.state == atChunkSize {
			return "", false, &Error{"HPE_CHUNK_EXTENSIONS_OVERFLOW", "Chunk extensions overflow"}
		}
		return "", false, &Error{"HPE_HEADER_OVERFLOW", "Header overflow"}
	}
	if p.state == atStart {
		if err := p.checkOpening(string(before)); err != nil {
			return "", false, err
		}
	}
	if !complete {
		return "", false, nil
	}
	p.headSize += len(p.take(uint64(len(before) + 1)))
	line, hasReturn := strings.CutSuffix(string(before), "\r")
	if !hasReturn && p.state != atStart && !p.Lenient {
		return "", false, &Error{"HPE_CR_EXPECTED", "Missing expected CR after header value"}
	}
	return line, true, nil
}

// checkOpening refuses something that is not HTTP without waiting for the end of its first line.
func (p *Parser) checkOpening(text string) error {
	text = strings.TrimSuffix(text, "\r")
	openings, separator, failure := Methods, byte(' '), Error{"HPE_INVALID_METHOD", "Invalid method encountered"}
	if p.Responses {
		openings, separator, failure = []string{"HTTP"}, '/', Error{"HPE_INVALID_CONSTANT", expectedProtocol}
	}
	longest := 0
	for _, opening := range openings {
		n := 0
		for n < len(text) && n < len(opening) && text[n] == opening[n] {
			n++
		}
		if n == len(text) || n == len(opening) && text[n] == separator {
			return nil
		}
		longest = max(longest, n)
	}
	p.take(uint64(longest))
	return new(failure)
}

const expectedProtocol = "Expected HTTP/, RTSP/ or ICE/"

func (p *Parser) readLine(line string) (event Event, err error) {
	switch {
	case p.state == atStart && line != "":
		p.state, p.Trailers = inHeaders, nil
		err = p.readStartLine(line)
	case p.state == inHeaders && line == "":
		return GotHead, p.chooseFraming()
	case p.state == inHeaders:
		p.Head.Headers, err = p.appendField(p.Head.Headers, line)
	case p.state == atChunkSize:
		size, _, _ := strings.Cut(line, ";")
		if p.remaining, err = strconv.ParseUint(size, 16, 63); err != nil {
			return NeedMore, &Error{"HPE_INVALID_CHUNK_SIZE", "Invalid character in chunk size"}
		}
		if p.state, p.headSize = inChunk, 0; p.remaining == 0 {
			p.state = inTrailers
		}
	case p.state == atChunkEnd && line != "":
		err = &Error{"HPE_STRICT", "Expected LF after chunk data"}
	case p.state == atChunkEnd:
		p.state = atChunkSize
	case p.state == inTrailers && line == "":
		return p.end(), nil
	case p.state == inTrailers:
		p.Trailers, err = p.appendField(p.Trailers, line)
	}
	return NeedMore, err
}

func (p *Parser) readStartLine(line string) (err error) {
	first, rest, _ := strings.Cut(line, " ")
	second, third, _ := strings.Cut(rest, " ")
	version := cmp.Or(third, "HTTP/0.9")
	p.Head = Head{Method: first, Target: second}
	if p.Responses {
		version, p.Head = first, Head{Reason: third}
		if p.Head.Status, err = strconv.Atoi(second); err != nil || len(second) != 3 {
			return &Error{"HPE_INVALID_STATUS", "Invalid status code"}
		}
	} else if second == "" {
		return &Error{"HPE_INVALID_URL", "Unexpected start char in url"}
	}
	if !strings.HasPrefix(version, "HTTP/") {
		return &Error{"HPE_INVALID_CONSTANT", expectedProtocol}
	}
	if version = version[5:]; !slices.Contains([]string{"0.9", "1.0", "1.1", "2.0"}, version) {
		return &Error{"HPE_INVALID_VERSION", "Invalid HTTP version"}
	}
	p.Head.Major, p.Head.Minor = int(version[0]-'0'), int(version[2]-'0')
	return nil
}

func (p *Parser) appendField(fields []string, line string) ([]string, error) {
	if len(fields) > 0 && (line[0] == ' ' || line[0] == '\t') {
		if !p.Lenient {
			return nil, &Error{"HPE_INVALID_HEADER_TOKEN", "Unexpected whitespace after header value"}
		}
		fields[len(fields)-1] += line
		return fields, nil
	}
	name, value, found := strings.Cut(line, ":")
	if !found || !IsToken(name) {
		return nil, &Error{"HPE_INVALID_HEADER_TOKEN", "Invalid header token"}
	}
	if strings.Contains(value, "\r") {
		return nil, &Error{"HPE_LF_EXPECTED", "Missing expected LF after header value"}
	}
	if !p.Lenient && strings.ContainsFunc(value, func(c rune) bool { return c < ' ' && c != '\t' || c == 0x7f }) {
		return nil, &Error{"HPE_INVALID_HEADER_TOKEN", "Invalid header value char"}
	}
	return append(fields, name, strings.Trim(value, " \t")), nil
}

// IsToken reports whether text can be a method or the name of a header.
func IsToken(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(c rune) bool { return c <= ' ' || c >= 0x7f || strings.ContainsRune(`"(),/:;<=>?@[\]{}`, c) })
}

// chooseFraming decides where the body ends: RFC 9112, section 6.3.
func (p *Parser) chooseFraming() (err error) {
	h := &p.Head
	connection, encodings, lengths := h.Values("connection"), h.Values("transfer-encoding"), h.Values("content-length")
	p.KeepAlive = !slices.Contains(connection, "close") && (h.Minor == 1 || slices.Contains(connection, "keep-alive"))
	p.SkipBody()
	switch {
	case len(encodings) > 0 && len(lengths) > 0:
		if h.indexOf("content-length") < h.indexOf("transfer-encoding") {
			return &Error{"HPE_INVALID_TRANSFER_ENCODING", "Transfer-Encoding can't be present with Content-Length"}
		}
		return &Error{"HPE_INVALID_CONTENT_LENGTH", "Content-Length can't be present with Transfer-Encoding"}
	case len(lengths) > 1:
		return &Error{"HPE_UNEXPECTED_CONTENT_LENGTH", "Duplicate Content-Length"}
	case p.Responses && (h.Status < 200 || h.Status == 204 || h.Status == 304):
	case len(encodings) > 0 && encodings[len(encodings)-1] == "chunked":
		p.state, p.headSize = atChunkSize, 0
	case len(lengths) == 1:
		if p.remaining, err = strconv.ParseUint(lengths[0], 10, 63); err != nil {
			return &Error{"HPE_INVALID_CONTENT_LENGTH", "Invalid character in Content-Length"}
		}
	case p.Responses:
		p.state, p.KeepAlive = inBodyUntilClose, false
	case len(encodings) > 0:
		p.state = inUnknownEncoding
	}
	return nil
}
