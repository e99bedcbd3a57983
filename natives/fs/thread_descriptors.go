package fs

import (
	"fmt"

	"nodeglass/loader"
)

// threadDescriptors are those that a worker has opened as plain numbers. The map is nil where nobody keeps count.
type threadDescriptors struct{ open map[int]bool }

func descriptorsOf(p *loader.Process) *threadDescriptors {
	return loader.Local(p, func(*loader.Process) *threadDescriptors { return new(threadDescriptors) })
}

// CloseDescriptorsOnExit is a Worker's option trackUnmanagedFds.
func CloseDescriptorsOnExit(p *loader.Process) {
	open := map[int]bool{}
	descriptorsOf(p).open = open
	p.OnExit(func() {
		for fd := range open {
			_ = p.Files.Close(fd) // another thread may have closed it
		}
	})
}

// track notes that the program has opened or closed a descriptor. A FileHandle looks after its own.
func (r *request) track(fd int, isOpen bool) {
	open := descriptorsOf(r.Process).open
	if open == nil || r.form == promiseForm || r.form == handleForm {
		return
	}
	if open[fd] == isOpen {
		problem := "closed but not opened in unmanaged mode"
		if isOpen {
			problem = "opened in unmanaged mode twice"
		}
		r.Invoke(r.Process.Object, "emitWarning", r.String(fmt.Sprintf("File descriptor %d %s", fd, problem)))
	}
	if open[fd] = true; !isOpen {
		delete(open, fd)
	}
}
