package extra

import (
	"bytes"

	"nodeglass/natives/zlib/codec"
)

// The parameters that the library has. The others only tune how the C library looks for matches.
const (
	zstdLevel               = 100
	zstdWindowLog           = 101
	zstdContentSizeFlag     = 200
	zstdChecksumFlag        = 201
	zstdDecoderWindowLogMax = 100
)

// zstdUsualWindowLog gives the largest window that decoders take without being told to.
const zstdUsualWindowLog = 27

func zstdError(errno int, code, message string) error {
	return &codec.Error{Message: message, Code: "ZSTD_error_" + code, Errno: errno}
}

var (
	errNotZstd         = zstdError(10, "prefix_unknown", "Unknown frame descriptor")
	errFrameParameter  = zstdError(14, "frameParameter_unsupported", "Unsupported frame parameter")
	errWindowTooLarge  = zstdError(16, "frameParameter_windowTooLarge", "Frame requires too much memory for decoding")
	errCorrupt         = zstdError(20, "corruption_detected", "Data corruption detected")
	errChecksum        = zstdError(22, "checksum_wrong", "Restored data doesn't match checksum")
	errBadDictionary   = zstdError(30, "dictionary_corrupted", "Dictionary is corrupted")
	errWrongDictionary = zstdError(32, "dictionary_wrong", "Dictionary mismatch")
	errBrokenPledge    = zstdError(72, "srcSize_wrong", "Src size is incorrect")
)

// isTrained tells a dictionary that `zstd --train` made from plain sample data.
func isTrained(dictionary []byte) bool {
	return bytes.HasPrefix(dictionary, []byte("\x37\xa4\x30\xec"))
}
