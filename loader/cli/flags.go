package cli

import "strings"

// The flags that Node 24 knows, by what we do with them. A trailing = marks one that takes a value.
// Each switch also has a --no- form.
const (
	// honoured flags are read by the loader or by a built-in.
	honoured = `addons check conditions= deprecation disable-warning= enable-source-maps env-file= env-file-if-exists= eval=
		experimental-detect-module experimental-import-meta-resolve experimental-transform-types
		experimental-vm-modules require-module strip-types expose-gc extra-info-on-fatal-exception
		global-search-paths help import= input-type= interactive max-http-header-size= pending-deprecation
		preserve-symlinks preserve-symlinks-main print redirect-warnings= require= run= stack-trace-limit= test
		test-concurrency= test-force-exit test-isolation= test-name-pattern= test-only test-reporter=
		test-reporter-destination= test-shard= test-skip-pattern= test-timeout= test-update-snapshots
		throw-deprecation title= trace-deprecation trace-warnings unhandled-rejections= version warnings
		watch watch-path= watch-preserve-output`

	// harmless flags tune V8 or the operating system, or ask for what is on anyway.
	harmless = `async-context-frame disable-sigusr1 disable-wasm-trap-handler dns-result-order=
		experimental-global-navigator experimental-repl-await interpreted-frames-native-stack perf-basic-prof
		perf-basic-prof-only-functions perf-prof perf-prof-unwinding-info
		experimental-sqlite experimental-websocket force-async-hooks-checks force-context-aware harmony jitless
		max-old-space-size= max-old-space-size-percentage= max-semi-space-size= network-family-autoselection
		network-family-autoselection-attempt-timeout= openssl-legacy-provider openssl-shared-config stack-size=
		trace-uncaught use-bundled-ca use-largepages= use-openssl-ca use-system-ca v8-pool-size= zero-fill-buffers`

	// unsupported flags would change what a program does, so they are refused.
	unsupported = `abort-on-uncaught-exception allow-addons allow-child-process allow-fs-read= allow-fs-write=
		allow-wasi allow-worker build-snapshot completion-bash cpu-prof disable-proto=
		disallow-code-generation-from-strings entry-url experimental-config-file= experimental-eventsource
		experimental-loader= experimental-test-coverage experimental-test-module-mocks
		experimental-webstorage expose-internals frozen-intrinsics heap-prof
		insecure-http-parser inspect inspect-brk inspect-port= inspect-wait localstorage-file= permission prof
		snapshot-blob= trace-event-categories= trace-exit trace-sigint trace-sync-io v8-options`

	// commandLineOnly flags are refused in NODE_OPTIONS.
	commandLineOnly = "check env-file env-file-if-exists eval help interactive print run test version"
)

var aliases = map[string]string{
	"-c": "--check", "-C": "--conditions", "-e": "--eval", "-h": "--help", "-i": "--interactive",
	"-p": "--print", "-pe": "--print", "-r": "--require", "-v": "--version",
	"--loader":                         "--experimental-loader",
	"--experimental-require-module":    "--require-module",
	"--no-experimental-require-module": "--no-require-module",
	"--experimental-strip-types":       "--strip-types",
	"--no-experimental-strip-types":    "--no-strip-types",
	"--experimental-test-isolation":    "--test-isolation",
}

// lookUp finds a flag in one of the lists above.
func lookUp(list, name string) (takesValue, found bool) {
	for entry := range strings.FieldsSeq(list) {
		if entryName, takesValue := strings.CutSuffix(entry, "="); entryName == name {
			return takesValue, true
		}
	}
	return false, false
}

// AllowedInEnvironment lists the flags that NODE_OPTIONS may hold.
func AllowedInEnvironment() []string {
	flags := []string{"-r", "-C"}
	for entry := range strings.FieldsSeq(honoured + " " + harmless) {
		name, takesValue := strings.CutSuffix(entry, "=")
		if _, refused := lookUp(commandLineOnly, name); refused {
			continue
		}
		if flags = append(flags, "--"+name); !takesValue {
			flags = append(flags, "--no-"+name)
		}
	}
	return flags
}

// Help is what --help prints.
const Help = `Usage: node [options] [ script.js ] [arguments]

Options:
  -                          read the script from standard input
  --                         end the options
  -c, --check                check the syntax, and run nothing
  -C, --conditions=name      add a condition for "exports" and "imports"
  -e, --eval=script          run a script
  -p, --print=script         run a script and print its result
  -i, --interactive          start the REPL
  -r, --require=module       require a module first
  --import=module            import a module first
  --input-type=type          read --eval or standard input as "module" or "commonjs"
  --env-file=file            set environment variables from a file
  --test                     run the test files
  --watch                    run again whenever a loaded file changes
  --run=script               run a script of package.json
  --no-warnings              print no warnings
  --trace-warnings           print the stack of each warning
  --unhandled-rejections=... throw, strict, warn, warn-with-error-code or none
  -v, --version              print the version

Environment variables: NODE_OPTIONS, NODE_PATH, NODE_DEBUG, NODE_NO_WARNINGS, NO_COLOR, FORCE_COLOR, TZ
`
