package codec

import (
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"hash"
	"hash/adler32"
	"hash/crc32"
	"io"
)

// Framing is what surrounds deflated data.
type Framing string

// The framings. Auto, for decoding only, tells Gzip from Zlib by the first byte.
const (
	Raw  Framing = "raw"
	Zlib Framing = "zlib"
	Gzip Framing = "gzip"
	Auto Framing = "auto"
)

const gzipMagic = 0x1f

// Deflater is a Stream whose level can change on the way.
type Deflater struct {
	encoder
	framing  Framing
	level    int
	flate    *flate.Writer
	checksum hash.Hash32
	size     uint32
}

// NewDeflater returns a compressor. It frames the data itself, as Go's writers cannot change their level.
func NewDeflater(framing Framing, level int, dictionary []byte) *Deflater {
	d := &Deflater{framing: framing, level: level, checksum: adler32.New()}
	d.writer, d.restart = framedWriter{d}, func() { d.SetLevel(d.level) }
	switch framing {
	case Gzip:
		const unix = 3
		d.checksum, dictionary = crc32.NewIEEE(), nil
		d.output.Write([]byte{gzipMagic, 0x8b, 8, 0, 0, 0, 0, 0, map[int]byte{0: 4, 1: 4, 9: 2}[level], unix})
	case Zlib:
		d.output.Write(zlibHeader(level, dictionary))
	}
	d.flate, _ = flate.NewWriterDict(&d.output, level, dictionary) // the level has been checked
	return d
}

// zlibHeader is that of RFC 1950, section 2.2.
func zlibHeader(level int, dictionary []byte) []byte {
	effort := [...]uint16{2, 0, 0, 1, 1, 1, 1, 2, 3, 3, 3}[level+1]
	header, id := 0x7800|effort<<6, []byte(nil)
	if len(dictionary) > 0 {
		header, id = header|1<<5, binary.BigEndian.AppendUint32(nil, adler32.Checksum(dictionary))
	}
	return append(binary.BigEndian.AppendUint16(nil, header+31-header%31), id...)
}

// SetLevel sets the level for the input that follows a flush.
func (d *Deflater) SetLevel(level int) {
	d.level = level
	d.flate, _ = flate.NewWriter(&d.output, level)
}

type framedWriter struct{ *Deflater }

func (w framedWriter) Write(input []byte) (int, error) {
	w.checksum.Write(input)
	w.size += uint32(len(input))
	return w.flate.Write(input)
}

func (w framedWriter) Flush() error { return w.flate.Flush() }

func (w framedWriter) Close() error {
	err := w.flate.Close()
	switch w.framing {
	case Gzip:
		w.output.Write(binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(nil, w.checksum.Sum32()), w.size))
	case Zlib:
		w.output.Write(w.checksum.Sum(nil))
	}
	return err
}

// NewInflater returns a decompressor.
func NewInflater(framing Framing, dictionary []byte) Stream {
	return NewDecoder(func(d *Decoder) error {
		first, err := d.Peek()
		switch {
		case err != nil:
		case framing == Raw:
			_, err = io.Copy(d, flate.NewReaderDict(d, dictionary))
		case framing == Gzip || framing == Auto && first == gzipMagic:
			err = gunzip(d)
		default:
			var reader io.Reader
			if reader, err = zlib.NewReaderDict(d, dictionary); err == nil {
				_, err = io.Copy(d, reader)
			}
		}
		return inZlibsWords(err, dictionary)
	})
}

// gunzip reads each member of an archive, up to the end or to padding.
func gunzip(d *Decoder) error {
	if first, _ := d.Peek(); first != gzipMagic {
		return gzip.ErrHeader
	}
	var reader gzip.Reader
	for {
		if err := reader.Reset(d); err != nil {
			return err
		}
		reader.Multistream(false)
		if _, err := io.Copy(d, &reader); err != nil {
			return err
		}
		if next, _ := d.Peek(); next == 0 {
			return nil
		}
	}
}

func inZlibsWords(err error, dictionary []byte) error {
	dataError := func(message string) error { return &Error{message, "Z_DATA_ERROR", -3} }
	switch _, corrupt := errors.AsType[flate.CorruptInputError](err); {
	case corrupt:
		return dataError("invalid deflate data") // Go does not say what is wrong with it
	case errors.Is(err, gzip.ErrHeader), errors.Is(err, zlib.ErrHeader):
		return dataError("incorrect header check")
	case errors.Is(err, gzip.ErrChecksum), errors.Is(err, zlib.ErrChecksum):
		return dataError("incorrect data check")
	case errors.Is(err, zlib.ErrDictionary) && len(dictionary) == 0:
		return &Error{"Missing dictionary", "Z_NEED_DICT", 2}
	case errors.Is(err, zlib.ErrDictionary):
		return &Error{"Bad dictionary", "Z_NEED_DICT", 2}
	}
	return err
}
