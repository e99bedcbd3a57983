// Package cache keeps what has been made of files, such as compiled code, for all processes.
package cache

import (
	"container/list"
	"reflect"
	"sync"
)

// codeCacheLimit bounds the bytes of source whose compiled code is kept. The code is several times larger.
const codeCacheLimit = 16 << 20

// codeCache keeps what was last compiled from each file, for all processes. An entry serves only
// the very source that it was made from, so an edit can never be missed.
var codeCache = struct {
	sync.Mutex
	entries map[codeKey]*list.Element
	byAge   list.List // of *codeEntry, most recently used first
	size    int
}{entries: map[codeKey]*list.Element{}}

type codeKey struct {
	filename string
	kind     reflect.Type
}

type codeEntry struct {
	codeKey
	source string
	code   any
}

// Compiled returns what compile makes of a file's source, calling it only if it has to.
func Compiled[Code any](filename, source string, compile func() (Code, error)) (Code, error) {
	key := codeKey{filename, reflect.TypeFor[Code]()}
	if code, ok := cachedCode(key, source).(Code); ok {
		return code, nil
	}
	code, err := compile()
	if err == nil {
		keepCode(&codeEntry{key, source, code})
	}
	return code, err
}

func cachedCode(key codeKey, source string) any {
	codeCache.Lock()
	defer codeCache.Unlock()
	place := codeCache.entries[key]
	if place == nil || place.Value.(*codeEntry).source != source {
		return nil
	}
	codeCache.byAge.MoveToFront(place)
	return place.Value.(*codeEntry).code
}

func keepCode(entry *codeEntry) {
	codeCache.Lock()
	defer codeCache.Unlock()
	if stale := codeCache.entries[entry.codeKey]; stale != nil {
		dropCode(stale)
	}
	codeCache.entries[entry.codeKey] = codeCache.byAge.PushFront(entry)
	for codeCache.size += entry.size(); codeCache.size > codeCacheLimit; {
		dropCode(codeCache.byAge.Back())
	}
}

func dropCode(place *list.Element) {
	entry := codeCache.byAge.Remove(place).(*codeEntry)
	delete(codeCache.entries, entry.codeKey)
	codeCache.size -= entry.size()
}

func (e *codeEntry) size() int {
	const overhead = 256 // so that empty files count too
	return len(e.source) + overhead
}
