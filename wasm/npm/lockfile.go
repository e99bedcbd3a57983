package npm

import (
	"cmp"
	"maps"
	"path"
	"slices"
)

const (
	lockFile        = "package-lock.json"
	lockfileVersion = 3
)

// addEntries adds packages given as in a lock file, by their location below top. It ignores other locations.
func (t *tree) addEntries(top *node, entries object) {
	nodes := map[string]*node{"": top}
	for _, location := range slices.Sorted(maps.Keys(entries)) {
		entry := entries.child(location)
		parent, folder, ok := splitLocation(location)
		name := cmp.Or(entry.text("name"), folder)
		if ok && nodes[parent] != nil && nodes[parent].depth < maxDepth && isPackageName(name) {
			nodes[location] = t.add(nodes[parent], folder, newManifest(name, entry))
			// What the project itself bundles is installed like anything else.
			nodes[location].bundled = entry.isTrue("inBundle") && nodes[parent].shipsBundle()
		}
	}
}

func (n *node) shipsBundle() bool {
	return n.bundled || n.parent != nil && n.fields["bundleDependencies"] != nil
}

// lock returns the tree as a lock file.
func (t *tree) lock(projectDir string) members {
	without := func(excluded func(edge) bool) map[*node]bool {
		return t.reachable(func(e edge, _ *node) bool { return !excluded(e) })
	}
	inProduction := without(func(e edge) bool { return e.dev })
	required := without(func(e edge) bool { return e.optional })
	requiredInProduction := without(func(e edge) bool { return e.dev || e.optional })
	direct := without(func(e edge) bool { return e.peer })

	packages := map[string]any{}
	for n := range t.root.all() {
		entry := maps.Clone(n.fields)
		if n.name != n.folder {
			entry.keep("name", n.name)
		}
		entry.keep("dev", !inProduction[n])
		entry.keep("optional", !required[n])
		entry.keep("devOptional", inProduction[n] && required[n] && !requiredInProduction[n])
		entry.keep("peer", !direct[n])
		entry.keep("inBundle", n.bundled)
		packages[n.location] = map[string]any(entry)
	}
	file := object{"lockfileVersion": lockfileVersion, "requires": true, "packages": packages}
	file.keep("name", cmp.Or(t.root.name, path.Base(projectDir)))
	file.keep("version", t.root.fields["version"])
	return inNpmOrder(file)
}
