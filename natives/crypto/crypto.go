// Package crypto is crypto: hashes, random values, key derivation and AES, on Go's libraries.
// The scripts check the arguments and hand over bytes.
package crypto

import (
	"crypto/subtle"
	"embed"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
)

//go:embed *.js
var scripts embed.FS

// Package lists this folder's modules.
var Package = loader.Package{
	Name:    "crypto",
	Scripts: scripts,
	Modules: map[string]loader.Builtin{
		"crypto":                  {Script: "crypto.js"},
		"internal/crypto/binding": loader.Binding(methods),
	},
	Globals: map[string][]string{"internal/crypto/webcrypto": {"crypto", "Crypto", "CryptoKey", "SubtleCrypto"}},
}

var methods = realm.Methods[*loader.Process]{
	"hashNames":    hashNames,
	"digestSize":   digestSize,
	"newHash":      newHash,
	"update":       update,
	"digest":       digest,
	"copyHash":     copyHash,
	"pbkdf2":       derivePBKDF2,
	"hkdf":         deriveHKDF,
	"scrypt":       deriveScrypt,
	"newCipher":    newCipher,
	"crypt":        crypt,
	"authenticate": authenticate,
	"fillRandom": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		_, _ = p.Random.Read(p.WantBytes(call.Argument(0), "buffer")) // it cannot fail
		return call.Argument(0)
	},
	"equal": func(p *loader.Process, call goja.FunctionCall) goja.Value {
		return p.ToValue(subtle.ConstantTimeCompare(p.WantBytes(call.Argument(0), "buf1"), p.WantBytes(call.Argument(1), "buf2")) == 1)
	},
}

// bytesAt returns an argument that is a view of bytes, or a string for its UTF-8.
func bytesAt(p *loader.Process, call goja.FunctionCall, index int) []byte {
	if goja.IsString(call.Argument(index)) {
		return []byte(call.Argument(index).String())
	}
	return p.WantBytes(call.Argument(index), "data")
}

func intAt(call goja.FunctionCall, index int) int { return int(call.Argument(index).ToInteger()) }
