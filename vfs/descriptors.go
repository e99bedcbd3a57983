package vfs

const (
	firstDescriptor = 3 // after the standard streams, which are not files
	maxDescriptors  = 65536
)

// descriptors numbers a view's open files.
type descriptors struct {
	files     []*File // files[i] has the number firstDescriptor+i
	firstFree int     // no earlier slot is free
}

// Open opens a file under the lowest free descriptor.
func (v *View) Open(path string, flags, perm int) (int, error) {
	v.fs.lock()
	defer v.fs.unlock()
	for v.firstFree < len(v.files) && v.files[v.firstFree] != nil {
		v.firstFree++
	}
	if v.firstFree >= maxDescriptors {
		return -1, EMFILE
	}
	file, err := v.open(path, flags, perm)
	if err != nil {
		return -1, err
	}
	if v.firstFree == len(v.files) {
		v.files = append(v.files, nil)
	}
	v.files[v.firstFree] = file
	return firstDescriptor + v.firstFree, nil
}

// File returns the open file behind a descriptor. It stays the view's to close.
func (v *View) File(fd int) (*File, error) {
	v.fs.lock()
	defer v.fs.unlock()
	return v.file(fd)
}

func (v *View) file(fd int) (*File, error) {
	slot := fd - firstDescriptor
	if slot < 0 || slot >= len(v.files) || v.files[slot] == nil {
		return nil, EBADF
	}
	return v.files[slot], nil
}

// Close closes a descriptor.
func (v *View) Close(fd int) error {
	v.fs.lock()
	defer v.fs.unlock()
	file, err := v.file(fd)
	if err != nil {
		return err
	}
	slot := fd - firstDescriptor
	v.files[slot] = nil
	v.firstFree = min(v.firstFree, slot)
	file.close()
	return nil
}

// Release closes all descriptors.
func (v *View) Release() {
	v.fs.lock()
	defer v.fs.unlock()
	for _, file := range v.files {
		if file != nil {
			file.close()
		}
	}
	v.descriptors = descriptors{}
}
