version: "2"
linters:
  default: standard
  enable: [copyloopvar, depguard, errorlint, misspell, unconvert, unparam, usestdlibvars]
  exclusions:
    presets: [std-error-handling]
  settings:
    usestdlibvars:
      # These want net/http, which the download cannot afford.
      http-method: false
      http-status-code: false
    staticcheck:
      # Error strings are Node's own, capitals and full stops included.
      checks: [all, -ST1000, -ST1005, -ST1020, -ST1021, -ST1022, -QF1001, -QF1008]
    depguard:
      # Imports go one way: wasm → natives → loader → vfs.
      rules:
        vfs:
          files: ["${base-path}/vfs/**"]
          deny:
            - { pkg: nodeglass/loader, desc: vfs is the lowest layer }
            - { pkg: nodeglass/natives, desc: vfs is the lowest layer }
            - { pkg: nodeglass/wasm, desc: vfs is the lowest layer }
        loader:
          files: ["${base-path}/loader/**"]
          deny:
            - { pkg: nodeglass/natives, desc: the loader is handed its built-ins }
            - { pkg: nodeglass/wasm, desc: the loader is handed its host }
        natives:
          files: ["${base-path}/natives/**"]
          deny:
            - { pkg: nodeglass/wasm, desc: a built-in is handed its host }
        plain-go:
          files:
            - "${base-path}/vfs/**"
            - "${base-path}/loader/resolve/**"
            - "${base-path}/loader/loop/**"
            - "${base-path}/loader/trace/**"
          deny:
            - { pkg: github.com/dop251/goja, desc: this package knows no JavaScript }
        browser:
          files:
            [
              "$all",
              "!${base-path}/wasm/*.go",
              "!${base-path}/wasm/compression/*.go",
              "!${base-path}/wasm/jsbytes/*.go",
            ]
          deny:
            - { pkg: syscall/js, desc: only the programs that the browser loads talk to it }
formatters:
  enable: [gofmt]
