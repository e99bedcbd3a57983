package npm

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// These end a search that would not end by itself, such as that for a cycle of conflicting versions.
const (
	maxDepth      = 32
	maxPlacements = 50_000
)

// solver completes a tree. Like npm it changes as little as it can, takes shallow packages first, and puts each
// new one as near to the root as it can go without a conflict.
type solver struct {
	*tree
	*catalog
	queue      map[*node]bool
	broken     map[*node]error // what depends on a package that does not exist
	moved      map[string]bool // the peer conflicts that moving a package has been tried on
	placements int
}

// solve starts by putting the chosen packages at the top.
func (c *catalog) solve(t *tree, chosen map[string]*manifest) error {
	s := &solver{tree: t, catalog: c, queue: map[*node]bool{}, broken: map[*node]error{}, moved: map[string]bool{}}
	for _, folder := range sortedKeys(chosen) {
		if old := t.root.children[folder]; old != nil && old.String() == chosen[folder].String() {
			continue
		}
		if err := s.put(t.root, folder, chosen[folder]); err != nil {
			return err
		}
	}
	t.prune()
	for n := range t.root.all() {
		s.enqueue(n)
	}
	for len(s.queue) > 0 {
		if err := s.complete(s.takeShallowest()); err != nil {
			return err
		}
	}
	t.prune()
	for _, n := range slices.Collect(t.root.all()) {
		if s.broken[n] != nil && !n.removed && !t.dropIfOptional(n) {
			return s.broken[n]
		}
	}
	t.prune()
	return nil
}

func (s *solver) enqueue(n *node) {
	for _, e := range n.edges {
		if !n.removed && !n.bundled && n.lacks(e) {
			s.queue[n] = true
			if e.unusable == nil {
				s.prefetch(e.name)
			}
		}
	}
}

func (s *solver) takeShallowest() *node {
	next := slices.MinFunc(slices.Collect(maps.Keys(s.queue)), func(a, b *node) int {
		return cmp.Or(cmp.Compare(a.depth, b.depth), compareNames(a.location, b.location))
	})
	delete(s.queue, next)
	return next
}

func (s *solver) complete(n *node) error {
	for _, e := range n.edges {
		if n.removed || !n.lacks(e) {
			continue
		}
		m, err := s.pick(e.spec)
		if err == nil {
			err = s.place(n, e, m)
		}
		switch code := codeOf(err); {
		case err == nil:
		case code != "E404" && code != "ETARGET" && code != "EUNSUPPORTED":
			return err
		case n == s.root && !e.optional:
			return err
		case !e.optional:
			s.broken[n] = fmt.Errorf("%w\nIt is a dependency of %s.", err, n)
		case n.children[e.folder] == nil && isPackageName(e.folder):
			s.add(n, e.folder, newManifest(e.folder, nil))
		}
	}
	return nil
}

// place finds a home for the package m, which user needs.
func (s *solver) place(user *node, e edge, m *manifest) error {
	// A peer stands beside its user, never inside it.
	deepest := user
	for deepest.parent != nil && deepest.hasPeer(e.folder) {
		deepest = deepest.parent
	}
	if occupant := deepest.children[e.folder]; occupant != nil && deepest != user {
		return s.settlePeer(user, e, occupant)
	}
	home := deepest
	for host := deepest.parent; host != nil && home.children[e.folder] == nil; host = host.parent {
		if !s.fits(host, deepest, e.folder, m) {
			break
		}
		if host.parent == nil || !host.hasPeer(e.folder) {
			home = host
		}
	}
	return s.put(home, e.folder, m)
}

func (n *node) hasPeer(folder string) bool {
	e, _ := n.edge(folder)
	return e.peer
}

// fits says whether m could move up from deepest into host, harming nobody and keeping its peers.
func (s *solver) fits(host, deepest *node, folder string, m *manifest) bool {
	if occupant := host.children[folder]; occupant != nil && (occupant.bundled || m.version.Compare(occupant.version) <= 0) {
		return false
	}
	shadowed := host.find(folder)
	for _, user := range s.users[folder] {
		e, _ := user.edge(folder)
		affected := !user.removed && user.within(host) && user.find(folder) == shadowed
		if affected && !e.accepts(m) && (user == host || shadowed != nil && e.accepts(shadowed.manifest)) {
			return false
		}
	}
	return !slices.ContainsFunc(s.edgesOf(m, false), func(e edge) bool { return e.peer && !sharesPeer(host, deepest, e) })
}

// sharesPeer says whether a package in host would get a fitting peer, and the same one as its user, deepest.
func sharesPeer(host, deepest *node, e edge) bool {
	peer := deepest.find(e.folder)
	if peer == nil {
		return true
	}
	own, hasOwn := deepest.edge(e.folder)
	return peer == host.find(e.folder) && !host.lacks(e) && !(hasOwn && deepest.lacks(own))
}

// settlePeer deals with a peer whose only possible place is taken by another version.
func (s *solver) settlePeer(user *node, e edge, occupant *node) error {
	host := occupant.parent
	var all, immovable []spec // what the occupant's dependents want, and those of them that cannot have their own copy
	var rival *node
	for _, dependent := range s.dependents(occupant) {
		if other, _ := dependent.edge(e.folder); other.accepts(occupant.manifest) {
			all = append(all, other.spec)
			if dependent == host || other.peer && dependent.parent == host {
				immovable, rival = append(immovable, other.spec), dependent
			}
		}
	}
	for _, specs := range [][]spec{all, immovable} {
		if compromise, err := s.pick(e.spec, specs...); err == nil {
			return s.put(host, e.folder, compromise)
		}
	}

	_, isDirect := host.edge(user.folder)
	if conflict := user.location + " " + e.folder; !isDirect && !s.moved[conflict] {
		// The user was only hoisted here. Its dependents will now place it deeper.
		s.moved[conflict] = true
		user.remove()
		s.recheck(user.folder)
		return nil
	}
	rivalEdge, _ := rival.edge(e.folder)
	conflict := fmt.Sprintf("%s needs the peer %s, but %s needs %s.", user, e.spec, s.describe(rival), rivalEdge.spec)
	if host == s.root && isDirect && !s.flags["force"] {
		return fail("ERESOLVE", "Unable to resolve the dependency tree: %s\n"+
			"Change one of the versions, or accept the conflict with --force or --legacy-peer-deps.", conflict)
	}
	s.warn("ERESOLVE overriding peer dependency: %s", conflict)
	return nil
}

func (s *solver) describe(n *node) string {
	if n == s.root {
		return "the project"
	}
	return n.String()
}

func (s *solver) put(host *node, folder string, m *manifest) error {
	if s.placements++; s.placements > maxPlacements || host.depth >= maxDepth {
		return fail("ELOOP", "The dependencies of %s never settle: their versions conflict in a cycle.", m)
	}
	if occupant := host.children[folder]; occupant != nil {
		occupant.remove()
	}
	n := s.add(host, folder, m)
	if m.fields["bundleDependencies"] != nil {
		if err := s.addBundle(n); err != nil {
			return err
		}
	}
	s.enqueue(n)
	s.recheck(folder)
	return nil
}

// recheck queues those who depend on a name whose meaning may have changed.
func (s *solver) recheck(folder string) {
	for _, user := range s.users[folder] {
		if e, _ := user.edge(folder); !user.removed && user.lacks(e) {
			s.enqueue(user)
		}
	}
}

// addBundle adds the packages that come inside n's archive.
func (s *solver) addBundle(n *node) error {
	entries := object{}
	err := s.eachFile(s.ctx, n.manifest, func(file packedFile) error {
		var entry map[string]any
		location, isManifest := strings.CutSuffix(file.name, "/"+packageFile)
		if _, _, ok := splitLocation(location); ok && isManifest && json.Unmarshal(file.content, &entry) == nil && entry != nil {
			entry["inBundle"], entries[location] = true, entry
		}
		return nil
	})
	s.addEntries(n, entries)
	return err
}
