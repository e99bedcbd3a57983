package codec

import (
	"errors"
	"io"
	"strings"

	"github.com/andybalholm/brotli"
)

// NewBrotliCompressor returns a compressor. windowBits is the base-2 logarithm of its window.
func NewBrotliCompressor(quality, windowBits int) Stream {
	e := new(encoder)
	e.writer = brotli.NewWriterOptions(&e.output, brotli.WriterOptions{Quality: quality, LGWin: windowBits})
	return e
}

// NewBrotliDecompressor returns a decompressor.
func NewBrotliDecompressor() Stream {
	return newDecoder(func(d *decoder) error {
		if _, err := d.peek(); err != nil {
			return err
		}
		_, err := io.Copy(d, brotli.NewReader(d))
		if err == nil || errors.Is(err, io.ErrUnexpectedEOF) {
			return err
		}
		reason := strings.TrimPrefix(err.Error(), "brotli: ")
		if reason == "excessive input" { // Node ignores what follows the data
			return nil
		}
		return &Error{"Decompression failed", "ERR__ERROR_FORMAT_" + reason, -1}
	})
}
