// Package http is http and https. Package wire parses the messages.
package http

import (
	"bytes"
	"embed"
	"errors"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/natives/http/wire"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "http",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"http":           {Script: "http.js"},
		"https":          {Script: "https.js"},
		"_http_agent":    {Script: "agent.js"},
		"_http_client":   {Script: "client.js"},
		"_http_common":   {Script: "common.js"},
		"_http_incoming": {Script: "incoming.js"},
		"_http_outgoing": {Script: "outgoing.js"},
		"_http_server":   {Script: "server.js"},
		"internal/http/binding": {Native: func(p *loader.Process) *goja.Object {
			return p.Assign(methods.Install(&p.Realm, p.NewObject(), p), "METHODS", p.Strings(wire.Methods), "maxHeaderSize", maxHeadSize(p))
		}},
	},
}

func maxHeadSize(p *loader.Process) int {
	if text, given := p.Options.Value("max-http-header-size"); given {
		return int(p.String(text).ToInteger())
	}
	return wire.DefaultMaxHeadSize
}

var methods = realm.Methods[*loader.Process]{
	"isToken": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.ToValue(goja.IsString(call.Argument(0)) && wire.IsToken(call.Argument(0).String()))
	},
	// newParser(forResponses, maxHeaderSize, isLenient)
	"newParser": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		state := &parser{p, wire.Parser{
			Responses: call.Argument(0).ToBoolean(), MaxHeadSize: int(call.Argument(1).ToInteger()), Lenient: call.Argument(2).ToBoolean(),
		}}
		return parserMethods.Install(&p.Realm, p.NewObject(), state)
	},
}

type parser struct {
	*loader.Process
	wire wire.Parser
}

var parserMethods = realm.Methods[*parser]{
	// feed(bytes), or feed(null) at the end of the connection
	"feed": func(p *parser, call goja.FunctionCall) goja.Value {
		if goja.IsNull(call.Argument(0)) {
			p.wire.Close()
		} else {
			p.wire.Feed(p.WantBytes(call.Argument(0), "chunk"))
		}
		return realm.Undefined
	},
	// next() gives { head }, { body }, { trailers } or { error, code, reason, unparsed }, or undefined if more bytes are needed.
	"next": func(p *parser, _ goja.FunctionCall) goja.Value {
		event, err := p.wire.Next()
		if failure, ok := errors.AsType[*wire.Error](err); ok {
			return p.Record("error", failure.Error(), "code", failure.Code, "reason", failure.Reason, "unparsed", p.wire.Unparsed())
		}
		switch head := &p.wire.Head; event {
		case wire.GotHead:
			return p.Record("head", p.Record("method", head.Method, "url", latin1(head.Target), "status", head.Status, "reason", latin1(head.Reason),
				"major", head.Major, "minor", head.Minor, "keepAlive", p.wire.KeepAlive, "rawHeaders", p.fields(head.Headers)))
		case wire.GotBody:
			return p.Record("body", p.Buffer(bytes.Clone(p.wire.Body)))
		case wire.GotEnd:
			return p.Record("trailers", p.fields(p.wire.Trailers))
		}
		return realm.Undefined
	},
	"skipBody": func(p *parser, _ goja.FunctionCall) goja.Value {
		p.wire.SkipBody()
		return realm.Undefined
	},
	"inMessage": func(p *parser, _ goja.FunctionCall) goja.Value { return p.ToValue(p.wire.InMessage()) },
	"rest":      func(p *parser, _ goja.FunctionCall) goja.Value { return p.Buffer(bytes.Clone(p.wire.Rest())) },
}

func (p *parser) fields(raw []string) goja.Value {
	items := make([]goja.Value, len(raw))
	for i, text := range raw {
		items[i] = p.String(latin1(text))
	}
	return p.Array(items...)
}

// latin1 reads each byte as one character, as Node does in a message's head.
func latin1(raw string) string {
	characters := make([]rune, len(raw))
	for i := range len(raw) {
		characters[i] = rune(raw[i])
	}
	return string(characters)
}
