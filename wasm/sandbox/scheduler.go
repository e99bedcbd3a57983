package sandbox

import (
	"runtime"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"nodeglass/vfs"
)

const (
	// timeSlice is how long a process runs before another gets a turn, and before memory is checked.
	timeSlice = time.Millisecond
	// hostSlice is how long all of them run before the host gets one.
	hostSlice = 10 * time.Millisecond
)

var epoch = time.Now()

// scheduler shares the one thread that wasm has, and watches the heap that all processes share.
type scheduler struct {
	pause       func()
	files       *vfs.FS
	memoryLimit int64

	nextTurn, nextHostTurn atomic.Int64 // nanoseconds since epoch
	collectAbove           atomic.Int64 // the heap size that is worth a collection, if above the limit
}

// yield lets others run if they are due. It reports whether the caller has used the memory up.
func (s *scheduler) yield() (outOfMemory bool) {
	now := int64(time.Since(epoch))
	hostIsDue := s.pause != nil && now >= s.nextHostTurn.Load()
	if !hostIsDue && now < s.nextTurn.Load() {
		return false
	}
	outOfMemory = s.overLimit()
	if hostIsDue {
		s.pause()
		s.nextHostTurn.Store(int64(time.Since(epoch) + hostSlice))
	}
	s.nextTurn.Store(int64(time.Since(epoch) + timeSlice))
	runtime.Gosched()
	return outOfMemory
}

func (s *scheduler) overLimit() bool {
	if heap := heapBytes(); heap <= s.memoryLimit || s.programBytes() <= max(s.memoryLimit, s.collectAbove.Load()) {
		return false
	}
	runtime.GC()
	live := s.programBytes()
	if live > s.memoryLimit {
		s.collectAbove.Store(0)
		return true
	}
	// A program that lives just under the limit must not spend all its time collecting.
	s.collectAbove.Store(live + live/4)
	return false
}

func (s *scheduler) programBytes() int64 { return heapBytes() - s.files.Usage().Bytes }

func heapBytes() int64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}
