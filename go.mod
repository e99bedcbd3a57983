module nodeglass

go 1.26.0

require (
	github.com/andybalholm/brotli v1.3.0
	github.com/dop251/goja v0.0.0-20261203221755-2444fb574d84
	github.com/hack-pad/hackpadfs v0.2.4
	github.com/klauspost/compress v1.21.0
	golang.org/x/crypto v0.61.0
	golang.org/x/net v0.65.0
	golang.org/x/tools v0.54.0
	mvdan.cc/sh/v3 v3.15.0
)

require (
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/term v0.49.0 // indirect
)

require (
	github.com/dlclark/regexp2/v2 v2.11.0 // indirect
	github.com/go-sourcemap/sourcemap v2.1.3+incompatible // indirect
	github.com/google/pprof v0.0.0-20230207041349-798e818bf904 // indirect
	go.yaml.in/yaml/v3 v3.0.6
	golang.org/x/text v0.45.0
)

ignore node_modules
