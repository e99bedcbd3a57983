package vfs

import "crypto/rand"

// device is the number of a character device.
type device uint16

const (
	deviceNull    device = 1<<8 | 3
	deviceZero    device = 1<<8 | 5
	deviceRandom  device = 1<<8 | 8
	deviceURandom device = 1<<8 | 9
	// The three standard streams follow each other. Their owner does the reading and writing: see File.Stdio.
	deviceStdin device = 136 << 8
)

func (fs *FS) addDevices() {
	dir := fs.newInode(S_IFDIR | 0o755)
	dir.uid, dir.gid = 0, 0
	fs.root.adopt("dev", dir)
	add := func(name string, number device) {
		n := fs.newInode(S_IFCHR | 0o666)
		n.uid, n.gid, n.device = 0, 0, number
		dir.adopt(name, n)
	}
	add("null", deviceNull)
	add("zero", deviceZero)
	add("random", deviceRandom)
	add("urandom", deviceURandom)
	add("stdin", deviceStdin)
	add("stdout", deviceStdin+1)
	add("stderr", deviceStdin+2)
}

func (d device) isStdio() bool { return d >= deviceStdin }

func (d device) read(p []byte) (int, error) {
	switch d {
	case deviceNull:
		return 0, nil
	case deviceZero:
		clear(p)
		return len(p), nil
	case deviceRandom, deviceURandom:
		return rand.Read(p)
	}
	return 0, ENXIO
}

func (d device) write() error {
	if d.isStdio() {
		return ENXIO
	}
	return nil
}
