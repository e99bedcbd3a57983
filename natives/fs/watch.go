package fs

import (
	"path"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"nodeglass/loader/loop"
	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

// maxPendingEvents is inotify's limit. Further events are lost until the program has caught up.
const maxPendingEvents = 16384

type watchEvent struct{ kind, filename string }

// watch turns the changes of the file system into the events of one fs.watch.
type watch struct {
	ino    uint64
	name   string
	below  string // the real path and a slash, if the watch is on a whole tree
	handle *loop.Handle
	emit   func(watchEvent)

	mu      sync.Mutex
	pending []watchEvent
}

// startWatch(path, recursive, encoding, listener) returns an object with setRef(boolean) and close().
func (m *module) startWatch(call goja.FunctionCall) goja.Value {
	name, recursive := m.toPath(call.Argument(0), "path"), call.Argument(1).ToBoolean()
	encoding, listener := m.toEncoding(call.Argument(2)), call.Argument(3)
	real, err := m.Files.Realpath(name)
	if err == nil {
		err = m.Files.Access(real, vfs.R_OK)
	}
	if err != nil {
		panic(m.Assign(m.FileError(err, "watch", name), "filename", name))
	}
	stat, _ := m.Files.Stat(real)
	w := &watch{ino: stat.Ino, name: path.Base(name), handle: m.Loop.NewHandle("FSEventWrap")}
	if recursive && stat.IsDir() {
		w.below = withSlash(real)
	}
	w.emit = func(event watchEvent) {
		m.Call(listener, realm.Undefined, m.String(event.kind), m.name(event.filename, encoding))
	}
	stop := m.Files.FS().Watch(w.observe)
	m.OnExit(stop)
	return m.Record(
		"setRef", m.procedure(func(call goja.FunctionCall) { w.handle.SetRef(call.Argument(0).ToBoolean()) }),
		"close", m.procedure(func(goja.FunctionCall) {
			stop()
			w.handle.Close()
		}))
}

// observe runs on the goroutine of whichever process made the change.
func (w *watch) observe(change vfs.Change) {
	event := watchEvent{kind: "rename"}
	if !change.Mode.IsDir() && (change.Kind == vfs.Modified || change.Kind == vfs.AttributesSet) {
		event.kind = "change"
	}
	switch {
	case w.below != "" && strings.HasPrefix(change.Path, w.below):
		event.filename = change.Path[len(w.below):]
	case change.DirIno == w.ino:
		event.filename = path.Base(change.Path)
	case change.Ino == w.ino && change.Kind != vfs.Created:
		event.filename = w.name
	default:
		return
	}

	w.mu.Lock()
	defer w.mu.Unlock()
	if len(w.pending) < maxPendingEvents && !w.repeats(event) {
		w.pending = append(w.pending, event)
		w.handle.Post(w.deliver)
	}
}

// repeats says whether Node would merge an event with the last undelivered one. When it watches a tree,
// it starts to watch a new file only after announcing it.
func (w *watch) repeats(event watchEvent) bool {
	if len(w.pending) == 0 {
		return false
	}
	last := w.pending[len(w.pending)-1]
	return last == event || w.below != "" && last == watchEvent{"rename", event.filename}
}

func (w *watch) deliver() {
	w.mu.Lock()
	event := w.pending[0]
	w.pending = w.pending[1:]
	w.mu.Unlock()
	w.emit(event)
}
