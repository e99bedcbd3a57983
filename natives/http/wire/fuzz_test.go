package wire

import (
	"strings"
	"testing"
)

func FuzzParser(f *testing.F) {
	for _, sample := range samples {
		f.Add(sample.text, uint8(2))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		responses := strings.HasPrefix(text, "HT")
		whole, pieces := parse(text, responses, len(text)), parse(text, responses, int(size)+1)
		// A head that is both malformed and too long may be refused for either.
		if whole != pieces && !strings.HasSuffix(whole, "HPE_HEADER_OVERFLOW") {
			t.Errorf("%s whole, but %s in pieces", whole, pieces)
		}
	})
}
