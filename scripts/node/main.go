// Command node runs the sandbox as a native executable that takes Node's command line.
//
// It sees the current folder at the same path, and nothing else of the host. Its writes stay in
// memory. If NODEGLASS_CPU_PROFILE names a file, a profile for `go tool pprof` is written there.
package main

import (
	"log"
	"os"
	"os/signal"
	"runtime/pprof"
	"slices"
	"syscall"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/natives/childprocess/proc"
	"nodeglass/wasm/hoststrip"
	"nodeglass/wasm/sandbox"
)

func main() {
	log.SetFlags(0)
	code, err := run()
	if err != nil {
		log.Fatal(err)
	}
	os.Exit(code)
}

func run() (int, error) {
	if err := engine.Check(); err != nil {
		return 0, err
	}
	if name := os.Getenv("NODEGLASS_CPU_PROFILE"); name != "" {
		if err := startProfile(name); err != nil {
			return 0, err
		}
		defer pprof.StopCPUProfile()
	}
	cwd, err := os.Getwd()
	if err != nil {
		return 0, err
	}
	root, err := os.OpenRoot(cwd)
	if err != nil {
		return 0, err
	}
	box, err := sandbox.New(sandbox.Options{
		Limits: sandbox.DefaultLimits(), Lower: root.FS(), LowerPath: cwd, StripTypes: hoststrip.StripTypes,
	})
	if err != nil {
		return 0, err
	}
	for _, name := range []string{"HOME", "TMPDIR"} {
		// The folders that the environment names are there, but empty. If one cannot be, the program hears of it.
		_ = box.Files.NewPrivilegedView(cwd).MkdirAll(os.Getenv(name))
	}
	exit, err := box.Exec(proc.Command{
		File: loader.ExecPath, Args: append([]string{"node"}, os.Args[1:]...), Dir: cwd,
		// The host's PATH names the host's programs.
		Env: slices.Concat(os.Environ(), []string{"PATH=" + sandbox.SystemPath}),
		Streams: []proc.Stream{
			proc.NewBlocking(os.Stdin), proc.Immediate{Writer: os.Stdout}, proc.Immediate{Writer: os.Stderr},
		},
	}, hostSignals())
	return exit.Code, err
}

func startProfile(name string) error {
	file, err := os.Create(name)
	if err != nil {
		return err
	}
	return pprof.StartCPUProfile(file)
}

func hostSignals() <-chan loader.Signal {
	caught, signals := make(chan os.Signal, 1), make(chan loader.Signal)
	signal.Notify(caught, syscall.SIGINT, syscall.SIGTERM)
	go func() {
		for received := range caught {
			signals <- loader.Signal(received.(syscall.Signal))
		}
	}()
	return signals
}
