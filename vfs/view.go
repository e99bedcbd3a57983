package vfs

// View is one process's hold on an FS: its working directory, umask and descriptors.
type View struct {
	fs         *FS
	cwd        *inode // nil until cwdPath has been looked up
	cwdPath    string
	umask      int
	privileged bool
	descriptors
}

// NewView returns a view for an ordinary process whose working directory is the absolute path cwd.
func (fs *FS) NewView(cwd string) *View {
	return &View{fs: fs, cwdPath: cwd, umask: 0o022}
}

// NewPrivilegedView returns a view that no permission stops, for the sandbox itself and its embedder.
// Its ReadFile and ReadDir leave access times alone.
// What it creates belongs to the ordinary user.
func (fs *FS) NewPrivilegedView(cwd string) *View {
	v := fs.NewView(cwd)
	v.privileged = true
	return v
}

// FS returns the file system that the view shows.
func (v *View) FS() *FS { return v.fs }

// Cwd returns the working directory; if that has been removed, the last path it was known by.
func (v *View) Cwd() string {
	v.fs.lock()
	defer v.fs.unlock()
	if dir, err := v.workingDir(); err == nil && !dir.removed() {
		v.cwdPath = dir.links[0].path()
	}
	return v.cwdPath
}

func (v *View) workingDir() (*inode, error) {
	if v.cwd == nil {
		at, err := v.walk(v.fs.root, v.cwdPath, true, new(int))
		if err != nil || at.node == nil || !at.node.mode.IsDir() {
			return nil, ENOENT
		}
		v.cwd = at.node
	}
	return v.cwd, nil
}

// Chdir changes the working directory.
func (v *View) Chdir(path string) error {
	v.fs.lock()
	defer v.fs.unlock()
	dir, err := v.findDir(path, X_OK)
	if err != nil {
		return err
	}
	v.cwd = dir
	if !dir.removed() {
		v.cwdPath = dir.links[0].path()
	}
	return nil
}

// Umask returns the permissions that new files are denied.
func (v *View) Umask() int {
	v.fs.lock()
	defer v.fs.unlock()
	return v.umask
}

// SetUmask sets the permissions that new files are denied.
func (v *View) SetUmask(mask int) {
	v.fs.lock()
	defer v.fs.unlock()
	v.umask = mask & 0o777
}

// accessed notes a read, unless it is the sandbox's own: programs must not see their files being copied.
func (v *View) accessed(n *inode) {
	if !v.privileged {
		v.fs.accessed(n)
	}
}
