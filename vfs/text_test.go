package vfs

import "testing"

func TestTextThatWasReadOutlastsEveryChange(t *testing.T) {
	for want, change := range map[string]func(file *File) error{
		"XYad.txt":    func(file *File) error { _, err := file.Write([]byte("XY")); return err },
		"re\x00\x00":  func(file *File) error { _ = file.Truncate(2); return file.Truncate(4) },
		"read.tx\x00": func(file *File) error { _ = file.Truncate(7); return file.Truncate(8) },
		"new":         func(file *File) error { return file.Replace([]byte("new")) },
	} {
		f := newFixture(t, Options{}, "read.txt")
		file := f.opened("read.txt", O_RDWR)
		text, err := f.ReadText("read.txt")
		f.ok(err)
		f.ok(change(file))
		if f.holds("read.txt", want); text != "read.txt" {
			t.Errorf("the text became %q", text)
		}
	}
}
