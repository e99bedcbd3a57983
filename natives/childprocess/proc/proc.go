// Package proc is how one process starts another. The sandbox implements it; child_process and the
// shell use it.
package proc

import (
	"strings"

	"nodeglass/loader"
)

// Command describes a process to start.
type Command struct {
	// File is the program: a path, or a name to look for in the PATH of Env.
	File string
	Args []string // starting with the name that the program sees itself called by
	Env  []string // NAME=value
	Dir  string   // absolute
	// Streams are the process's descriptors, by number.
	Streams []Stream
	// Background keeps the process, and those that it starts, out of reach of Ctrl+C.
	Background bool
	// Gate, if set, holds the process back until it is closed.
	Gate <-chan struct{}
}

// Child is a process that has been started. Any goroutine may use it.
type Child interface {
	PID() int
	Signal(signal loader.Signal)
	// Wait blocks until the process has ended and has released its streams.
	Wait() loader.Exit
}

// Spawner starts the children of one process.
type Spawner interface {
	// Spawn fails with a vfs.Errno, or with an error that wraps one and explains it.
	Spawn(command Command) (Child, error)
}

// Getenv returns the last value that env gives to name.
func Getenv(env []string, name string) (value string, found bool) {
	for _, entry := range env {
		if key, text, _ := strings.Cut(entry, "="); key == name {
			value, found = text, true
		}
	}
	return value, found
}
