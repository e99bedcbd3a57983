package vfs

import (
	"math"
	"time"
)

// timestamp counts nanoseconds since 1970, and so spans the years 1678 to 2262.
type timestamp int64

// timestampOf clamps a time outside that span, as Linux does.
func timestampOf(t time.Time) timestamp {
	const lastSecond = math.MaxInt64/int64(time.Second) - 1
	return timestamp(max(-lastSecond, min(t.Unix(), lastSecond))*int64(time.Second) + int64(t.Nanosecond()))
}

func (t timestamp) time() time.Time { return time.Unix(0, int64(t)) }

// now reads the clock at most once in an operation, because in a browser that leaves WebAssembly.
func (fs *FS) now() timestamp {
	if fs.operationTime == 0 {
		fs.operationTime = timestampOf(time.Now())
	}
	return fs.operationTime
}
