package extra

import (
	"bytes"
	"cmp"

	"github.com/klauspost/compress/zstd"

	"nodeglass/natives/zlib/codec"
)

// zstdCompressor never ends: input that follows Finish starts another frame.
type zstdCompressor struct {
	request  codec.Request
	output   bytes.Buffer
	frame    *zstd.Encoder // nil between frames
	size     int64         // of the frame's input
	hasFrame bool          // one has been finished
	err      error
}

func newZstdCompressor(request codec.Request) codec.Stream { return &zstdCompressor{request: request} }

func (c *zstdCompressor) Push(input []byte, flush codec.Flush) {
	isIdle := c.frame == nil && c.hasFrame && len(input) == 0
	if c.err == nil && !isIdle {
		c.err = c.compress(input, flush)
	}
}

func (c *zstdCompressor) compress(input []byte, flush codec.Flush) error {
	if c.frame == nil {
		if flush == codec.Finish { // the true size outweighs a pledge
			c.request.PledgedSize = new(int64(len(input)))
		}
		if err := c.startFrame(); err != nil {
			return err
		}
	}
	c.size += int64(len(input))
	if pledged := c.request.PledgedSize; pledged != nil && (c.size > *pledged || flush == codec.Finish && c.size < *pledged) {
		return errBrokenPledge
	}
	// Writing to memory cannot fail.
	_, _ = c.frame.Write(input)
	// Unless it is flushed, the library gives a short frame its size.
	if flush == codec.SyncFlush || flush == codec.Finish && !c.statesSize() {
		_ = c.frame.Flush()
	}
	if flush == codec.Finish {
		_ = c.frame.Close()
		c.frame, c.size, c.hasFrame, c.request.PledgedSize = nil, 0, true, nil
	}
	return nil
}

func (c *zstdCompressor) statesSize() bool { return param(c.request, zstdContentSizeFlag, 1) != 0 }

func (c *zstdCompressor) startFrame() (err error) {
	const defaultLevel, defaultWindowLog = 3, 21
	params, dictionary := c.request.Params, c.request.Dictionary
	options := []zstd.EOption{
		zstd.WithEncoderConcurrency(1),
		zstd.WithEncoderLevel(zstd.EncoderLevelFromZstd(cmp.Or(params[zstdLevel], defaultLevel))),
		zstd.WithWindowSize(1 << min(cmp.Or(params[zstdWindowLog], defaultWindowLog), zstdUsualWindowLog)),
		zstd.WithEncoderCRC(params[zstdChecksumFlag] != 0),
		zstd.WithLowerEncoderMem(true),
		zstd.WithSingleSegment(true),
		zstd.WithZeroFrames(true),
	}
	if isTrained(dictionary) {
		options = append(options, zstd.WithEncoderDict(dictionary))
	} else if len(dictionary) > 0 {
		options = append(options, zstd.WithEncoderDictRaw(0, dictionary))
	}
	if c.frame, err = zstd.NewWriter(nil, options...); err != nil {
		return errBadDictionary
	}
	size := int64(-1)
	if c.request.PledgedSize != nil && c.statesSize() {
		size = *c.request.PledgedSize
	}
	c.frame.ResetContentSize(&c.output, size)
	return nil
}

func (c *zstdCompressor) Pull(into []byte) (int, error) {
	if c.err != nil {
		return 0, c.err
	}
	n, _ := c.output.Read(into)
	return n, nil
}

func (c *zstdCompressor) Unread() int { return 0 }

func (c *zstdCompressor) Close() {}
