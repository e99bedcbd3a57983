package stringdecoder

import (
	"math/bits"
	"unicode/utf8"

	"nodeglass/natives/buffer/codec"
)

// decoder holds back the bytes at the end of a chunk that are only part of a character.
type decoder struct {
	encoding codec.Encoding
	held     []byte
	missing  int
}

// complete returns the bytes that can be decoded now.
func (d *decoder) complete(chunk []byte) []byte {
	if len(d.held) > 0 {
		chunk = append(d.held, chunk...)
	}
	held, missing := d.unfinished(chunk)
	end := len(chunk) - held
	d.held, d.missing = append([]byte(nil), chunk[end:]...), missing
	return chunk[:end]
}

func (d *decoder) flush() []byte {
	rest := d.held
	d.held, d.missing = nil, 0
	return rest
}

func (d *decoder) unfinished(data []byte) (held, missing int) {
	switch d.encoding {
	case codec.UTF8:
		return unfinishedUTF8(data)
	case codec.UTF16LE:
		return d.unfinishedUTF16(data)
	case codec.Base64, codec.Base64URL:
		held = len(data) % 3
		return held, (3 - held) % 3
	}
	return 0, 0
}

// unfinishedUTF8 trusts the length that a first byte announces, even when the character cannot be valid.
func unfinishedUTF8(data []byte) (held, missing int) {
	for held = 1; held <= min(len(data), utf8.UTFMax-1); held++ {
		if first := data[len(data)-held]; utf8.RuneStart(first) {
			if size := bits.LeadingZeros8(^first); size > held && size <= utf8.UTFMax {
				return held, size - held
			}
			break
		}
	}
	return 0, 0
}

// unfinishedUTF16 holds a high surrogate back only if it has come whole at the end of a chunk, as Node does.
func (d *decoder) unfinishedUTF16(data []byte) (held, missing int) {
	odd := len(data) % 2
	end := len(data) - odd
	cameWhole := odd == 0
	if end == 2 && len(d.held) > 0 {
		cameWhole = len(d.held) >= 2
	}
	if end > 0 && data[end-1]&0xFC == 0xD8 && cameWhole {
		return odd + 2, 2 - odd
	}
	return odd, odd
}
