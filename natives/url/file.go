package url

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/loader/resolve"
	"nodeglass/natives/url/percent"
	"nodeglass/natives/url/whatwg"
	"nodeglass/natives/util/types"
)

func forWindows(call goja.FunctionCall) bool {
	return realm.Get(call.Argument(1), "windows").ToBoolean()
}

func newURL(p *loader.Process, text goja.Value) *goja.Object {
	return p.Construct(realm.Get(p.Builtin("internal/url/url"), "URL"), text)
}

// fileURL is the argument of fileURLToPath.
type fileURL struct {
	*loader.Process
	source         goja.Value
	hostname, path string
	windows        bool
}

func wantFileURL(p *loader.Process, call goja.FunctionCall) fileURL {
	f, protocol := fileURL{Process: p, source: call.Argument(0), windows: forWindows(call)}, ""
	switch {
	case goja.IsString(f.source):
		u := wantURL(p, f.source)
		protocol, f.hostname, f.path = u.Scheme+":", u.Hostname, u.Path
	case types.IsURL(f.source):
		protocol, f.hostname, f.path = realm.Get(f.source, "protocol").String(), realm.Get(f.source, "hostname").String(), realm.Get(f.source, "pathname").String()
	default:
		panic(p.InvalidArgType("path", f.source, "string", "URL"))
	}
	if protocol != "file:" {
		panic(p.Coded(realm.TypeError, "ERR_INVALID_URL_SCHEME", "The URL must be of scheme file"))
	}
	if f.hostname != "" && !f.windows {
		panic(p.Coded(realm.TypeError, "ERR_INVALID_FILE_URL_HOST", `File URL host must be "localhost" or empty on linux`))
	}
	return f
}

func (f fileURL) invalid(why string) *goja.Object {
	if goja.IsString(f.source) {
		f.source = newURL(f.Process, f.source)
	}
	return f.Assign(f.Coded(realm.TypeError, "ERR_INVALID_FILE_URL_PATH", "File URL path %s", why), "input", f.source)
}

// locate turns the URL's path into the system's.
func (f fileURL) locate(decode func(string) string) string {
	if !f.windows {
		return decode(f.path)
	}
	path := decode(strings.ReplaceAll(f.path, "/", `\`))
	if f.hostname != "" {
		return `\\` + whatwg.ToUnicode(f.hostname) + path
	}
	if len(path) < 3 || path[1]|0x20 < 'a' || path[1]|0x20 > 'z' || path[2] != ':' {
		panic(f.invalid("must be absolute"))
	}
	return path[1:]
}

func fileURLToPath(p *loader.Process, call goja.FunctionCall) goja.Value {
	f := wantFileURL(p, call)
	switch lower := strings.ToLower(f.path); {
	case f.windows && (strings.Contains(lower, "%2f") || strings.Contains(lower, "%5c")):
		panic(f.invalid(`must not include encoded \ or / characters`))
	case strings.Contains(lower, "%2f"):
		panic(f.invalid("must not include encoded / characters"))
	}
	return p.String(f.locate(func(path string) string {
		return p.Call(p.Intrinsic("decodeURIComponent"), realm.Undefined, p.String(path)).String()
	}))
}

func fileURLToPathBuffer(p *loader.Process, call goja.FunctionCall) goja.Value {
	return p.Buffer([]byte(wantFileURL(p, call).locate(func(path string) string { return string(percent.Decode(path)) })))
}

func pathToFileURL(p *loader.Process, call goja.FunctionCall) goja.Value {
	given, windows := p.WantString(call.Argument(0), "path"), forWindows(call)
	flavour, host, path := "posix", "", given
	if windows {
		flavour = "win32"
	}
	if !windows || !strings.HasPrefix(given, `\\`) {
		path = p.Invoke(realm.Get(p.Builtin("path"), flavour), "resolve", p.String(given)).String()
	}
	if windows {
		host, path = cutServer(p, path)
		given, path = strings.ReplaceAll(given, `\`, "/"), "/"+strings.TrimPrefix(strings.ReplaceAll(path, `\`, "/"), "/")
	}
	if strings.HasSuffix(given, "/") && !strings.HasSuffix(path, "/") {
		path += "/"
	}
	u := wantURL(p, p.String(resolve.FileURL(path)))
	u.Set("hostname", host)
	return newURL(p, p.String(u.Href()))
}

// cutServer separates the server from a UNC path.
func cutServer(p *loader.Process, path string) (server, rest string) {
	rest, isUNC := strings.CutPrefix(path, `\\`)
	if !isUNC {
		return "", path
	}
	server, rest, found := strings.Cut(strings.TrimPrefix(rest, `?\UNC\`), `\`)
	switch {
	case !found:
		panic(p.InvalidArgValue("path", p.String(path), "Missing UNC resource path"))
	case server == "":
		panic(p.InvalidArgValue("path", p.String(path), "Empty UNC servername"))
	}
	return server, `\` + rest
}
