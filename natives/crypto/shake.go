package crypto

import (
	"crypto/sha3"
	"hash"
)

// shake is SHAKE as a hash whose digest has a chosen size. It serves no HMAC and no key derivation.
type shake struct {
	sha3.SHAKE
	size int
}

func (s *shake) Size() int { return s.size }

func (s *shake) Sum(prefix []byte) []byte {
	reader, sum := s.SHAKE, make([]byte, s.size) // reading would end the original's input
	_, _ = reader.Read(sum)                      // it cannot fail
	return append(prefix, sum...)
}

func (s *shake) Clone() (hash.Cloner, error) {
	clone := *s
	return &clone, nil
}
