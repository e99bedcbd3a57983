package npm

import (
	"net/url"
	"strings"

	"nodeglass/wasm/npm/semver"
)

// spec says which package and versions a dependency wants.
type spec struct {
	name     string // in the registry, which an alias makes different from the folder's
	text     string // the range or tag
	versions semver.Range
	// unusable is why the spec cannot be installed from a registry, if so.
	unusable error
}

func (s spec) isTag() bool { return s.versions == nil }

func (s spec) String() string { return s.name + "@" + s.text }

// parseSpec reads what package.json has under name.
func parseSpec(name, text string) spec {
	s := spec{name: name, text: strings.TrimSpace(text)}
	if alias, ok := strings.CutPrefix(s.text, "npm:"); ok {
		s.name, s.text = splitName(alias)
	}
	if s.text == "" {
		s.text = "*"
	}
	switch {
	case strings.ContainsAny(s.text, ":/") || isPathOrURL(s.name):
		s.unusable = unsupported("Cannot install %s: only packages of the registry are supported, not folders, git or URLs.",
			strings.TrimSuffix(s.String(), "@*"))
	case !isPackageName(name) || !isPackageName(s.name):
		s.unusable = fail("EINVALIDPACKAGENAME", "Invalid package name in %q.", name+"@"+text)
	default:
		s.versions, _ = semver.ParseRange(s.text)
	}
	return s
}

// splitName cuts "@scope/name@rest" at the second "@".
func splitName(text string) (name, rest string) {
	if at := strings.IndexByte(text[min(1, len(text)):], '@'); at >= 0 {
		return text[:at+1], text[at+2:]
	}
	return text, ""
}

func isPathOrURL(name string) bool {
	return strings.Contains(name, ":") || strings.HasPrefix(name, ".") || strings.Contains(name, "/") && name[0] != '@'
}

// isPackageName says whether name is safe both in a URL and as a folder of node_modules.
func isPackageName(name string) bool {
	isPart := func(part string) bool { return part != "" && part[0] != '.' && url.QueryEscape(part) == part }
	if scoped, ok := strings.CutPrefix(name, "@"); ok {
		scope, inner, _ := strings.Cut(scoped, "/")
		return isPart(scope) && isPart(inner)
	}
	return isPart(name) && name != modulesDir
}

// accepts says whether a package will do. A tag is met by whichever version is there.
func (s spec) accepts(m *manifest) bool {
	return s.unusable == nil && m.name == s.name && (s.isTag() || s.text == "*" || s.versions.Contains(m.version))
}
