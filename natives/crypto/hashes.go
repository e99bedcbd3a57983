package crypto

import (
	"crypto/hkdf"
	"crypto/hmac"
	"crypto/md5"
	"crypto/pbkdf2"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha3"
	"crypto/sha512"
	"hash"
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"
	"golang.org/x/crypto/scrypt"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

var hashes = map[string]func() hash.Hash{
	"md5": md5.New, "sha1": sha1.New, "sha224": sha256.New224, "sha256": sha256.New,
	"sha384": sha512.New384, "sha512": sha512.New, "sha512-224": sha512.New512_224, "sha512-256": sha512.New512_256,
	"sha3-224": func() hash.Hash { return sha3.New224() }, "sha3-256": func() hash.Hash { return sha3.New256() },
	"sha3-384": func() hash.Hash { return sha3.New384() }, "sha3-512": func() hash.Hash { return sha3.New512() },
	"shake128": func() hash.Hash { return &shake{*sha3.NewSHAKE128(), 16} },
	"shake256": func() hash.Hash { return &shake{*sha3.NewSHAKE256(), 32} },
}

var otherSpellings = strings.NewReplacer("rsa-", "", "ssl3-", "", "withrsaencryption", "", "sha2-", "sha", "sha-", "sha", "shake-", "shake", "/", "-")

func hashNamed(name goja.Value) func() hash.Hash {
	return hashes[otherSpellings.Replace(strings.ToLower(name.String()))]
}

func hashNames(p *loader.Process, _ goja.FunctionCall) goja.Value {
	return p.Strings(slices.Sorted(maps.Keys(hashes)))
}

// digestSize(name) gives 0 for a hash that we do not have. The functions below need one that we do.
func digestSize(p *loader.Process, call goja.FunctionCall) goja.Value {
	if create := hashNamed(call.Argument(0)); create != nil {
		return p.ToValue(create().Size())
	}
	return p.ToValue(0)
}

// newHash(name, key?) starts a hash, or with a key an HMAC.
func newHash(p *loader.Process, call goja.FunctionCall) goja.Value {
	create := hashNamed(call.Argument(0))
	if len(call.Arguments) > 1 {
		return engine.NewHostObject(p.NewObject(), hmac.New(create, bytesAt(p, call, 1)))
	}
	return engine.NewHostObject(p.NewObject(), create())
}

func hashOf(call goja.FunctionCall) hash.Hash { return engine.HostState(call.Argument(0)).(hash.Hash) }

// update(hash, data)
func update(p *loader.Process, call goja.FunctionCall) goja.Value {
	hashOf(call).Write(bytesAt(p, call, 1))
	return call.Argument(0)
}

// digest(hash, size?) takes a size for SHAKE only.
func digest(p *loader.Process, call goja.FunctionCall) goja.Value {
	if s, isShake := hashOf(call).(*shake); isShake {
		s.size = intAt(call, 1)
	}
	return p.Buffer(hashOf(call).Sum(nil))
}

func copyHash(p *loader.Process, call goja.FunctionCall) goja.Value {
	clone, err := hashOf(call).(hash.Cloner).Clone()
	realm.Must(err)
	return engine.NewHostObject(p.NewObject(), clone)
}

// derivePBKDF2 is pbkdf2(hashName, password, salt, iterations, length).
func derivePBKDF2(p *loader.Process, call goja.FunctionCall) goja.Value {
	if intAt(call, 4) == 0 {
		return p.Buffer(nil)
	}
	key, err := pbkdf2.Key(hashNamed(call.Argument(0)), string(bytesAt(p, call, 1)), bytesAt(p, call, 2), intAt(call, 3), intAt(call, 4))
	return derived(p, key, err)
}

// deriveHKDF is hkdf(hashName, key, salt, info, length).
func deriveHKDF(p *loader.Process, call goja.FunctionCall) goja.Value {
	key, err := hkdf.Key(hashNamed(call.Argument(0)), bytesAt(p, call, 1), bytesAt(p, call, 2), string(bytesAt(p, call, 3)), intAt(call, 4))
	return derived(p, key, err)
}

// deriveScrypt is scrypt(password, salt, N, r, p, length).
func deriveScrypt(p *loader.Process, call goja.FunctionCall) goja.Value {
	if intAt(call, 5) == 0 {
		return p.Buffer(nil)
	}
	key, err := scrypt.Key(bytesAt(p, call, 0), bytesAt(p, call, 1), intAt(call, 2), intAt(call, 3), intAt(call, 4), intAt(call, 5))
	return derived(p, key, err)
}

func derived(p *loader.Process, key []byte, err error) goja.Value {
	if err != nil {
		panic(p.Coded(realm.Error, "ERR_CRYPTO_OPERATION_FAILED", "Deriving bits failed: %v", err))
	}
	return p.Buffer(key)
}
