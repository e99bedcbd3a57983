package npm

import (
	"iter"
	"path"
	"slices"
	"strings"
)

// node is a package at a place in node_modules, or the project itself.
type node struct {
	*manifest
	folder   string // its name in node_modules
	location string // its path in the project, and its key in a lock file
	depth    int
	parent   *node
	children map[string]*node
	edges    []edge // sorted by folder
	bundled  bool   // it comes in an ancestor's archive
	removed  bool
}

// edge is a dependency.
type edge struct {
	folder string
	spec
	dev, optional, peer bool
}

// tree is the contents of node_modules, as they are or as they should be.
type tree struct {
	root *node
	// users lists the nodes, removed ones too, that depend on each folder name.
	users       map[string][]*node
	overrides   map[string]string
	ignorePeers bool
}

func (t *tree) add(parent *node, folder string, m *manifest) *node {
	n := &node{manifest: m, folder: folder, parent: parent, children: map[string]*node{}}
	if parent != nil {
		parent.children[folder] = n
		n.location, n.depth = path.Join(parent.location, modulesDir, folder), parent.depth+1
	}
	n.edges = t.edgesOf(m, parent == nil)
	for _, e := range n.edges {
		t.users[e.folder] = append(t.users[e.folder], n)
	}
	return n
}

func (t *tree) edgesOf(m *manifest, isProject bool) (sorted []edge) {
	edges := map[string]edge{}
	for _, field := range dependencyFields {
		dependencies := m.fields.child(field)
		for name := range dependencies {
			text, overridden := t.overrides[name]
			if !overridden || isProject {
				text = dependencies.text(name)
			}
			e := edge{folder: name, spec: parseSpec(name, text), dev: field == devDependencies, peer: field == peerDependencies}
			e.optional = field == optionalDependencies || e.peer && m.fields.child("peerDependenciesMeta").child(name).isTrue("optional")
			if !e.peer || !t.ignorePeers {
				edges[name] = e
			}
		}
	}
	for _, name := range sortedKeys(edges) {
		sorted = append(sorted, edges[name])
	}
	return sorted
}

// remove takes a node out, with all that is nested in it.
func (n *node) remove() {
	delete(n.parent.children, n.folder)
	for inner := range n.all() {
		inner.removed = true
	}
}

// all visits n and everything nested in it, parents first and in a fixed order.
func (n *node) all() iter.Seq[*node] {
	return func(yield func(*node) bool) {
		for queue := []*node{n}; len(queue) > 0 && yield(queue[0]); queue = queue[1:] {
			for _, folder := range sortedKeys(queue[0].children) {
				queue = append(queue, queue[0].children[folder])
			}
		}
	}
}

// packages lists every node but the project.
func (t *tree) packages() []*node { return slices.Collect(t.root.all())[1:] }

// find returns what require(folder) finds from n, or nil.
func (n *node) find(folder string) *node {
	for ; n != nil; n = n.parent {
		if child := n.children[folder]; child != nil {
			return child
		}
	}
	return nil
}

func (n *node) edge(folder string) (e edge, ok bool) {
	i, ok := slices.BinarySearchFunc(n.edges, folder, func(e edge, folder string) int { return compareNames(e.folder, folder) })
	if ok {
		e = n.edges[i]
	}
	return e, ok
}

// lacks says whether a dependency of n has yet to be installed.
func (n *node) lacks(e edge) bool {
	found := n.find(e.folder)
	if found == nil {
		return !(e.peer && e.optional)
	}
	if found.isPlaceholder() {
		return !e.optional
	}
	return !found.bundled && !e.accepts(found.manifest)
}

// isPlaceholder says whether n only records that an optional dependency could not be had.
func (n *node) isPlaceholder() bool { return n.fields["version"] == nil }

func (n *node) within(ancestor *node) bool {
	return n == ancestor || n.parent != nil && n.parent.within(ancestor)
}

// splitLocation takes the last folder off a location. ok is false for anything that is not the location of a package.
func splitLocation(location string) (parent, folder string, ok bool) {
	const separator = "/" + modulesDir + "/"
	at := strings.LastIndex("/"+location, separator)
	if at < 0 {
		return "", "", false
	}
	parent, folder = location[:max(at-1, 0)], location[at+len(separator)-1:]
	return parent, folder, isPackageName(folder)
}

// dependents lists the nodes for which a dependency leads to n.
func (t *tree) dependents(n *node) (found []*node) {
	for _, user := range t.users[n.folder] {
		if !user.removed && user.find(n.folder) == n {
			found = append(found, user)
		}
	}
	return found
}

// reachable returns the nodes that the project needs by way of the dependencies that follow selects.
func (t *tree) reachable(follow func(e edge, to *node) bool) map[*node]bool {
	reached := map[*node]bool{t.root: true}
	for queue := []*node{t.root}; len(queue) > 0; queue = queue[1:] {
		for _, e := range queue[0].edges {
			if to := queue[0].find(e.folder); to != nil && !reached[to] && follow(e, to) {
				reached[to], queue = true, append(queue, to)
			}
		}
	}
	return reached
}

// prune removes every package that nothing needs. An optional peer is no reason to have one.
func (t *tree) prune() {
	needed := t.reachable(func(e edge, _ *node) bool { return !(e.peer && e.optional) })
	for _, n := range t.packages() {
		if !needed[n] && !n.bundled {
			n.remove()
		}
	}
}

// doomed returns the nodes that cannot work because broken cannot. It holds the root unless broken is optional.
func (t *tree) doomed(broken *node) map[*node]bool {
	set := map[*node]bool{broken: true}
	for queue := []*node{broken}; len(queue) > 0; queue = queue[1:] {
		for _, user := range t.dependents(queue[0]) {
			if e, _ := user.edge(queue[0].folder); !e.optional && !set[user] {
				set[user], queue = true, append(queue, user)
			}
		}
	}
	return set
}

// dropIfOptional removes a node that cannot work, and what depends on it, if the project can do without.
func (t *tree) dropIfOptional(broken *node) bool {
	doomed := t.doomed(broken)
	if doomed[t.root] {
		return false
	}
	for n := range doomed {
		n.remove()
	}
	return true
}
