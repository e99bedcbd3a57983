package bridge

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"nodeglass/vfs"
)

// journal tells the page of every change to the files, so that it holds a copy which outlives the worker.
type journal struct {
	files   *vfs.View
	session int

	mu sync.Mutex
	// dirty holds the paths that have changed, and for each whether it may now be another file altogether.
	dirty map[string]bool
	// known holds, for each directory that the page knows of, the names in it.
	known map[string]map[string]bool
}

func newJournal(files *vfs.View, session int) *journal {
	j := &journal{files: files, session: session, dirty: map[string]bool{}}
	j.known = map[string]map[string]bool{}
	j.learn("/")
	return j
}

// learn takes all that is below dir as known.
func (j *journal) learn(dir string) {
	j.known[dir] = map[string]bool{}
	children, _ := j.files.ReadDir(dir) // nothing stops a privileged view
	for _, child := range children {
		j.known[dir][child.Name] = true
		if child.IsDir() {
			j.learn(path.Join(dir, child.Name))
		}
	}
}

func (j *journal) record(change vfs.Change) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.dirty[change.Path] = j.dirty[change.Path] || change.Kind == vfs.Created || change.Kind == vfs.Removed
}

// report puts the changes so far in the outbox.
func (j *journal) report(origin string, out *outbox) {
	j.mu.Lock()
	defer j.mu.Unlock()
	changes := newArchive(j.files, j.session)
	changes.entries = make([]entry, 0, len(j.dirty))
	for _, file := range slices.Sorted(maps.Keys(j.dirty)) {
		if replaced, stillDirty := j.dirty[file]; stillDirty && file != "/" {
			j.compare(file, replaced, changes)
		}
	}
	j.dirty = map[string]bool{}
	if len(changes.entries) > 0 {
		out.add(outgoing{Type: "changes", Origin: origin, Entries: changes.entries, contents: changes.data})
	}
}

// compare adds what is at file now to changes, and if deep, all that is or was below it.
func (j *journal) compare(file string, deep bool, changes *archive) {
	delete(j.dirty, file)
	slash := strings.LastIndexByte(file, '/')
	siblings, name := j.known[file[:max(slash, 1)]], file[slash+1:]
	if siblings == nil {
		return // it went with its directory
	}
	stat, err := j.files.Lstat(file)
	if err != nil || !stat.IsDir() {
		j.forgetBelow(file, changes)
	}
	if err != nil || !changes.add(file, file, &stat) {
		if siblings[name] {
			changes.entries = append(changes.entries, entry{Path: file, Type: "removed"})
		}
		delete(siblings, name)
		return
	}
	siblings[name] = true
	if stat.IsDir() && deep {
		j.compareBelow(file, changes)
	}
}

func (j *journal) compareBelow(dir string, changes *archive) {
	if j.known[dir] == nil {
		j.known[dir] = map[string]bool{}
	}
	names := slices.Collect(maps.Keys(j.known[dir]))
	children, _ := j.files.ReadDir(dir) // if it has just gone, that is the next change
	for _, child := range children {
		names = append(names, child.Name)
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		j.compare(dir+"/"+name, true, changes)
	}
}

func (j *journal) forgetBelow(dir string, changes *archive) {
	if j.known[dir] == nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(j.known[dir])) {
		j.forgetBelow(dir+"/"+name, changes)
		changes.entries = append(changes.entries, entry{Path: dir + "/" + name, Type: "removed"})
	}
	delete(j.known, dir)
}
