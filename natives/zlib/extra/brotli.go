package extra

import (
	"errors"
	"io"
	"reflect"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"

	"nodeglass/natives/zlib/codec"
)

// The parameters that the library has.
const (
	brotliQuality            = 1
	brotliWindowBits         = 2
	brotliDecoderLargeWindow = 1
)

// brotliFaults have the numbers -1, -2 and so on.
var brotliFaults = []string{
	"EXUBERANT_NIBBLE", "RESERVED", "EXUBERANT_META_NIBBLE", "SIMPLE_HUFFMAN_ALPHABET", "SIMPLE_HUFFMAN_SAME",
	"CL_SPACE", "HUFFMAN_SPACE", "CONTEXT_MAP_REPEAT", "BLOCK_LENGTH_1", "BLOCK_LENGTH_2", "TRANSFORM",
	"DICTIONARY", "WINDOW_BITS", "PADDING_1", "PADDING_2", "DISTANCE",
}

func newBrotliCompressor(request codec.Request) codec.Stream {
	options := brotli.WriterOptions{
		Quality: min(max(param(request, brotliQuality, brotli.BestCompression), 0), brotli.BestCompression),
		LGWin:   param(request, brotliWindowBits, 22),
	}
	return codec.NewEncoder(func(output io.Writer) codec.Compressor { return brotli.NewWriterOptions(output, options) })
}

func newBrotliDecompressor(request codec.Request) codec.Stream {
	return codec.NewDecoder(func(d *codec.Decoder) error {
		reader := brotli.NewReaderOptions(d, brotli.ReaderOptions{LargeWindow: request.Params[brotliDecoderLargeWindow] != 0})
		_, err := io.Copy(d, reader)
		if err == nil || errors.Is(err, io.ErrUnexpectedEOF) {
			return err
		}
		reason := strings.TrimPrefix(err.Error(), "brotli: ")
		if reason == "excessive input" {
			// The reader reads ahead, and has no method that says how far.
			d.GiveBack(reflect.ValueOf(reader).Elem().FieldByName("in").Len())
			return nil
		}
		errno := -1 - slices.Index(brotliFaults, reason)
		return &codec.Error{Message: "Decompression failed", Code: "ERR__ERROR_FORMAT_" + reason, Errno: errno}
	})
}
