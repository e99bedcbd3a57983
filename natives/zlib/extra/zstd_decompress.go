package extra

import (
	"bytes"
	"cmp"
	"errors"
	"io"

	"github.com/klauspost/compress/zstd"

	"nodeglass/natives/zlib/codec"
)

// largestWindow bounds what one frame can make the decoder allocate, whatever the program allows.
const largestWindow = 512 << 20

// newZstdDecompressor does as Node does: it goes on to another frame only if that starts a chunk,
// and takes data that is cut short for its end.
func newZstdDecompressor(request codec.Request) codec.Stream {
	options := []zstd.DOption{zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(largestWindow)}
	if isTrained(request.Dictionary) {
		options = append(options, zstd.WithDecoderDicts(request.Dictionary))
	} else if len(request.Dictionary) > 0 {
		options = append(options, zstd.WithDecoderDictRaw(0, request.Dictionary))
	}
	maxWindow := uint64(1) << cmp.Or(request.Params[zstdDecoderWindowLogMax], zstdUsualWindowLog)
	return codec.NewDecoder(func(d *codec.Decoder) error {
		reader, err := zstd.NewReader(nil, options...)
		if err != nil {
			return errBadDictionary
		}
		defer reader.Close()
		for {
			err := decodeFrame(d, reader, maxWindow)
			if d.IsCutShort() {
				return nil
			}
			if err != nil || d.Unread() > 0 {
				return inZstdsWords(err)
			}
		}
	})
}

func decodeFrame(d *codec.Decoder, reader *zstd.Decoder, maxWindow uint64) error {
	header, start, err := readHeader(d)
	switch {
	case err != nil:
		return err
	case header.Skippable:
		_, err = io.CopyN(io.Discard, d, int64(header.SkippableSize))
		return err
	case header.WindowSize > maxWindow, header.SingleSegment && header.FrameContentSize > maxWindow:
		return errWindowTooLarge
	}
	err = reader.Reset(io.MultiReader(bytes.NewReader(start), &blockReader{source: d, hasChecksum: header.HasCheckSum}))
	if err == nil {
		_, err = reader.WriteTo(d)
	}
	return err
}

// readHeader reads a frame's header, and no byte more.
func readHeader(d *codec.Decoder) (header zstd.Header, raw []byte, err error) {
	const frameStart, skippableStart = 0x28, 0x50
	for {
		next, err := d.ReadByte()
		if err != nil {
			return header, nil, err
		}
		raw = append(raw, next)
		switch err := header.Decode(raw); {
		case errors.Is(err, zstd.ErrMagicMismatch), raw[0] != frameStart && raw[0]&0xf0 != skippableStart:
			return header, nil, errNotZstd
		case err == nil:
			return header, raw, nil
		case !errors.Is(err, io.ErrUnexpectedEOF):
			return header, nil, errFrameParameter
		}
	}
}

// blockReader passes on the blocks of one frame (RFC 8878, 3.1.1.2). The library would read on into the next.
type blockReader struct {
	source      io.Reader
	hasChecksum bool
	header      []byte // of the current block, as far as it has not been passed on
	left        int    // of its content
	isLast      bool
}

func (r *blockReader) Read(into []byte) (int, error) {
	if len(r.header) == 0 && r.left == 0 {
		if err := r.startBlock(); err != nil {
			return 0, err
		}
	}
	if len(r.header) > 0 {
		n := copy(into, r.header)
		r.header = r.header[n:]
		return n, nil
	}
	n, err := r.source.Read(into[:min(len(into), r.left)])
	r.left -= n
	return n, err
}

func (r *blockReader) startBlock() error {
	const headerSize, repeatedByte, checksumSize = 3, 1, 4
	if r.isLast {
		return io.EOF
	}
	header := make([]byte, headerSize)
	if _, err := io.ReadFull(r.source, header); err != nil {
		return err
	}
	fields := int(header[0]) | int(header[1])<<8 | int(header[2])<<16
	r.header, r.isLast, r.left = header, fields&1 != 0, fields>>3
	if kind := fields >> 1 & 3; kind == repeatedByte {
		r.left = 1
	}
	if r.isLast && r.hasChecksum {
		r.left += checksumSize
	}
	return nil
}

func inZstdsWords(err error) error {
	switch _, isWorded := errors.AsType[*codec.Error](err); {
	case err == nil, isWorded:
		return err
	case errors.Is(err, zstd.ErrCRCMismatch):
		return errChecksum
	case errors.Is(err, zstd.ErrUnknownDictionary):
		return errWrongDictionary
	case errors.Is(err, zstd.ErrWindowSizeExceeded), errors.Is(err, zstd.ErrDecoderSizeExceeded):
		return errWindowTooLarge
	}
	return errCorrupt
}
