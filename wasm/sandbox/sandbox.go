// Package sandbox puts files, processes and a loopback network together. It is plain Go: what it
// needs of a browser is handed to it in Options.
//
// Every process runs on a goroutine of its own, and everything exported here may be called from any.
package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync"

	"nodeglass/loader"
	"nodeglass/natives/http/wire"
	"nodeglass/natives/net/loopback"
	"nodeglass/vfs"
	"nodeglass/wasm/npm"
)

// The folders that a sandbox starts with, besides /tmp, /dev and those of its programs.
const (
	AppDir  = "/app"
	homeDir = "/home/user"
)

// SystemPath is where the programs that come with a sandbox are.
const SystemPath = "/usr/local/bin:/usr/bin:/bin"

var defaultEnv = []string{
	"HOME=" + homeDir,
	"LANG=C.UTF-8",
	"PATH=" + SystemPath + ":" + AppDir + "/node_modules/.bin",
	"USER=user",
}

// Options are all that a sandbox is handed, and so all that its programs can reach.
type Options struct {
	Limits        Limits
	Env           []string // added to the environment of every job
	Deterministic bool

	// Lower appears at LowerPath, and is never written.
	Lower     fs.FS
	LowerPath string

	// Pause returns once the host has had a turn. It is for a host that cannot preempt goroutines.
	Pause func()
	// Origins are those that programs may reach, through Outside. It is given requests whose target is a whole URL.
	Origins []string
	Outside func(ctx context.Context, request *wire.Message) (*wire.Message, error)
	// Registry, if set, is open to an `npm` that a job's own command line names. Limits apply to it.
	Registry *npm.Registry
	// StripTypes runs the TypeScript stripper. loader/typescript.go describes what it takes and gives.
	StripTypes func(ctx context.Context, request string) (reply string, err error)
}

// Sandbox is a small machine.
type Sandbox struct {
	Files   *vfs.FS
	Network *loopback.Network

	options   Options
	scheduler scheduler
	lifetime  context.Context
	end       context.CancelFunc

	mu        sync.Mutex // guards what follows, and the family ties of every process
	processes map[int]*process
	lastPID   int
	exited    *sync.Cond // announces that a process has left the table
}

// New returns a sandbox that runs nothing yet.
func New(options Options) (*Sandbox, error) {
	s := &Sandbox{options: options, processes: map[int]*process{}, lastPID: 1}
	s.lifetime, s.end = context.WithCancel(context.Background())
	s.Network = &loopback.Network{Outside: s.dialOutside}
	s.exited = sync.NewCond(&s.mu)
	s.Files = vfs.New(vfs.Options{
		// Our own few files do not count against the limits.
		Quota:      options.Limits.FileBytes + installedBytes(),
		MaxEntries: options.Limits.FileCount + installedCount(),
		Lower:      options.Lower,
		LowerPath:  options.LowerPath,
	})
	s.scheduler = scheduler{pause: options.Pause, files: s.Files, memoryLimit: options.Limits.Memory}
	if registry := options.Registry; registry != nil {
		registry.Limits.PackageBytes, registry.Limits.PackageFiles = options.Limits.PackageBytes, options.Limits.PackageFiles
	}
	root := s.Files.NewPrivilegedView("/")
	return s, errors.Join(root.MkdirAll(AppDir), root.MkdirAll(homeDir), installPrograms(root))
}

func (s *Sandbox) environment(extra ...[]string) []string {
	return slices.Concat(defaultEnv, s.options.Env, slices.Concat(extra...))
}

// Close kills every process, and lets no other start.
func (s *Sandbox) Close() {
	s.end()
	signalGroup(s.find(func(*process) bool { return true }), loader.SIGKILL)
}
