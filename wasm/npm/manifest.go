package npm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"nodeglass/wasm/npm/semver"
)

// The machine that packages are installed for. No native binary can run on it, so none is downloaded.
const (
	platform     = "linux"
	architecture = "wasm32"
)

// The fields of package.json that list dependencies. Where a name is in several, the last counts.
const (
	peerDependencies     = "peerDependencies"
	prodDependencies     = "dependencies"
	optionalDependencies = "optionalDependencies"
	devDependencies      = "devDependencies"
)

var dependencyFields = [...]string{peerDependencies, prodDependencies, optionalDependencies, devDependencies}

// manifest is one version of a package.
type manifest struct {
	name    string
	version semver.Version
	// fields is the package's entry in a lock file, less what depends on its place in the tree.
	fields object
}

var lockedFields = [...]string{
	"version", "resolved", "integrity", "deprecated", "hasInstallScript", "os", "cpu", "libc", "engines",
	"funding", "bundleDependencies", "peerDependenciesMeta", peerDependencies, prodDependencies, optionalDependencies,
	// These mean nothing here, but npm would put them back.
	"acceptDependencies", "hasShrinkwrap", "workspaces",
}

// newManifest takes a package.json, a version in the registry, or an entry of a lock file.
func newManifest(name string, source object) *manifest {
	m := &manifest{name: name, fields: object{}}
	m.version, _ = semver.Parse(source.text("version"))
	for _, key := range lockedFields {
		m.fields.keep(key, source[key])
	}
	m.fields.keep("license", licenseOf(source))
	m.fields.keep("bin", commandsOf(name, source))
	if funding := source.text("funding"); funding != "" {
		m.fields.keep("funding", map[string]any{"url": funding})
	}
	if hasInstallScript(source) {
		m.fields.keep("hasInstallScript", true)
	}
	if m.fields["bundleDependencies"] == nil {
		m.fields.keep("bundleDependencies", source["bundledDependencies"])
	}
	return m
}

func (m *manifest) String() string { return m.name + "@" + m.fields.text("version") }

// licenseOf shortens the old form, { type, url }, to its type.
func licenseOf(source object) any {
	if name := source.child("license").text("type"); name != "" {
		return name
	}
	return source["license"]
}

func hasInstallScript(source object) bool {
	scripts := source.child("scripts")
	return cmp.Or(scripts.text("preinstall"), scripts.text("install"), scripts.text("postinstall")) != ""
}

// commandsOf reads "bin". A command is a plain name, and its file lies in the package.
func commandsOf(name string, source object) map[string]any {
	declared := source.child("bin")
	if file := source.text("bin"); file != "" {
		declared = object{name: file}
	}
	commands := map[string]any{}
	for key := range declared {
		command, file := path.Base(path.Clean("/"+key)), path.Clean("/" + declared.text(key))[1:]
		if command != "/" && file != "" {
			commands[command] = file
		}
	}
	return commands
}

func (m *manifest) runsHere() bool {
	return allows(m.fields.list("os"), platform) && allows(m.fields.list("cpu"), architecture)
}

// allows reads a list such as ["linux", "darwin"] or ["!win32"].
func allows(list []string, value string) bool {
	isChoice := func(entry string) bool { return !strings.HasPrefix(entry, "!") && entry != "any" }
	return !slices.Contains(list, "!"+value) && (slices.Contains(list, value) || !slices.ContainsFunc(list, isChoice))
}
