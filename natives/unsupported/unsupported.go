// Package unsupported stands in for the modules that a sandbox cannot have. Each can be required,
// as packages often do without using it, and throws when it is used.
package unsupported

import (
	"embed"

	"github.com/dop251/goja"

	"nodeglass/loader"
)

const (
	noTLS       = "a sandbox's network is unencrypted loopback; use net or http"
	noV8        = "the engine is not V8"
	nodeInsides = "it exposes Node's own implementation"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{Name: "unsupported", Scripts: scripts, Modules: map[string]loader.Builtin{
	"dgram":              Module("dgram", "a sandbox's network has no UDP", "createSocket Socket"),
	"tls":                Module("tls", noTLS, "connect createServer createSecureContext checkServerIdentity getCiphers getCACertificates setDefaultCACertificates SecureContext Server TLSSocket"),
	"http2":              {Script: "http2.js"},
	"inspector":          Module("inspector", noV8, "open close url waitForDebugger Session"),
	"inspector/promises": {Alias: "inspector"},
	"trace_events":       Module("trace_events", noV8, "createTracing getEnabledCategories"),
	"wasi":               Module("wasi", "programs cannot run WebAssembly", "WASI"),
	"node:sea":           Module("node:sea", "there is no executable to embed assets in", "isSea getAsset getAssetAsBlob getAssetKeys getRawAsset"),
	"node:sqlite":        Module("node:sqlite", "SQLite is not part of the download", "DatabaseSync StatementSync Session backup"),
	"_tls_common":        Module("_tls_common", noTLS, "SecureContext createSecureContext"),
	"_tls_wrap":          Module("_tls_wrap", noTLS, "connect createServer Server TLSSocket"),
	"_stream_wrap":       Module("_stream_wrap", nodeInsides, "StreamWrap"),
}}

// Module returns a module whose members, named in one string, throw when they are called or constructed.
func Module(id, why, members string) loader.Builtin {
	return loader.Builtin{Native: func(p *loader.Process) *goja.Object {
		exports := p.NewObject()
		p.Refuse(exports, id, why, members)
		return exports
	}}
}
