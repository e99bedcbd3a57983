package crypto

import (
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"crypto/subtle"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// transform encrypts or decrypts data in place. In ECB and CBC, the data is whole blocks.
type transform func(data []byte)

// newCipher(mode, key, iv, decrypts) starts AES. The script has checked the lengths.
func newCipher(p *loader.Process, call goja.FunctionCall) goja.Value {
	block, err := aes.NewCipher(bytesAt(p, call, 1))
	realm.Must(err)
	iv, decrypts := bytes.Clone(bytesAt(p, call, 2)), call.Argument(3).ToBoolean()
	var state any
	if mode := call.Argument(0).String(); mode == "gcm" {
		aead, err := cipher.NewGCMWithNonceSize(block, len(iv))
		realm.Must(err)
		state = &gcm{aead: aead, iv: iv, decrypts: decrypts}
	} else {
		state = newTransform(mode, block, iv, decrypts)
	}
	return engine.NewHostObject(p.NewObject(), state)
}

//nolint:staticcheck // Go deprecates OFB and CFB, but Node has them
func newTransform(mode string, block cipher.Block, iv []byte, decrypts bool) transform {
	inPlace := func(crypt func(to, from []byte)) transform { return func(data []byte) { crypt(data, data) } }
	newCBC, newCFB, cryptBlock := cipher.NewCBCEncrypter, cipher.NewCFBEncrypter, block.Encrypt
	if decrypts {
		newCBC, newCFB, cryptBlock = cipher.NewCBCDecrypter, cipher.NewCFBDecrypter, block.Decrypt
	}
	switch mode {
	case "cbc":
		return inPlace(newCBC(block, iv).CryptBlocks)
	case "cfb":
		return inPlace(newCFB(block, iv).XORKeyStream)
	case "ctr":
		return inPlace(cipher.NewCTR(block, iv).XORKeyStream)
	case "ofb":
		return inPlace(cipher.NewOFB(block, iv).XORKeyStream)
	}
	return func(data []byte) {
		for ; len(data) > 0; data = data[aes.BlockSize:] {
			cryptBlock(data, data)
		}
	}
}

// gcm makes a stream of Go's GCM, which takes whole messages only. Sealing zeros gives the key
// stream, and sealing the plain text at the end gives the tag.
type gcm struct {
	aead             cipher.AEAD
	iv               []byte
	decrypts         bool
	plain, keyStream []byte
}

func (g *gcm) transform(data []byte) {
	start := len(g.plain)
	if needed := start + len(data); needed > len(g.keyStream) {
		zeros := make([]byte, max(needed, 2*len(g.keyStream)))
		g.keyStream = g.aead.Seal(nil, g.iv, zeros, nil)[:len(zeros)]
	}
	g.plain = append(g.plain, data...)
	if subtle.XORBytes(data, data, g.keyStream[start:]); g.decrypts {
		copy(g.plain[start:], data)
	}
}

// crypt(cipher, data) returns the transformed data.
func crypt(p *loader.Process, call goja.FunctionCall) goja.Value {
	data := bytes.Clone(bytesAt(p, call, 1))
	switch state := engine.HostState(call.Argument(0)).(type) {
	case *gcm:
		state.transform(data)
	case transform:
		state(data)
	}
	return p.Buffer(data)
}

// authenticate(cipher, additionalData) returns the GCM tag of all that has gone through.
func authenticate(p *loader.Process, call goja.FunctionCall) goja.Value {
	g := engine.HostState(call.Argument(0)).(*gcm)
	return p.Buffer(bytes.Clone(g.aead.Seal(nil, g.iv, g.plain, bytesAt(p, call, 1))[len(g.plain):]))
}
