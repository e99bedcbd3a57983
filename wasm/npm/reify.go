package npm

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"time"
)

// plan is the difference between node_modules and a tree.
type plan struct {
	wanted  []*node // parents first
	fetch   []*node // those of wanted that are missing or wrong
	discard []string

	added, changed, removed int
}

// reify makes node_modules hold the tree, and saves the project's files. It does all of that or nothing.
// A clean install keeps nothing of the old node_modules.
func (p *project) reify(t *tree, clean bool, started time.Time) error {
	wanted, err := p.installable(t)
	if err != nil {
		return err
	}
	work := p.plan(wanted, clean)
	change, err := p.begin()
	if err != nil {
		return err
	}
	defer change.end()
	if err := p.stage(work.fetch, change); err != nil {
		return err
	}
	if err := p.commit(work, p.filesToSave(t), change); err != nil {
		change.rollBack()
		return err
	}
	p.summarize(work, t.root, time.Since(started))
	return nil
}

// installable leaves out what the flags omit, and optional packages for other machines. The lock file keeps both.
func (p *project) installable(t *tree) ([]*node, error) {
	omitDev := !p.flags["include=dev"] && (p.flags["omit=dev"] || slices.Contains(p.Env, "NODE_ENV=production"))
	included := func(e edge, _ *node) bool { return !(e.dev && omitDev) && !(e.optional && p.flags["omit=optional"]) }
	candidates, excluded := t.reachable(included), map[*node]bool{}
	for _, n := range t.packages() {
		if !candidates[n] || n.runsHere() {
			continue
		}
		doomed := t.doomed(n)
		if !doomed[t.root] {
			maps.Copy(excluded, doomed)
		} else if !p.flags["force"] {
			return nil, fail("EBADPLATFORM", "Unsupported platform for %s: it wants os %v and cpu %v, and this is %s on %s.",
				n, n.fields.list("os"), n.fields.list("cpu"), platform, architecture)
		}
	}
	needed := t.reachable(func(e edge, to *node) bool { return included(e, to) && !excluded[to] })
	return slices.DeleteFunc(t.packages(), func(n *node) bool { return !needed[n] || n.isPlaceholder() }), nil
}

func (p *project) plan(wanted []*node, clean bool) plan {
	work := plan{wanted: wanted}
	kept := map[string]bool{"": !clean} // by location; false if it is replaced
	for _, n := range wanted {
		old := p.installedAt(n.location)
		isSame := old != nil && old.name == n.name && old.version.Compare(n.version) == 0
		// What is nested in a replaced package goes with it.
		kept[n.location] = kept[n.parent.location] && (isSame || n.bundled)
		if !kept[n.location] && !n.bundled {
			work.fetch = append(work.fetch, n)
		}
		if clean || old == nil {
			work.added++
		} else if !isSame {
			work.changed++
		}
	}
	if clean {
		work.discard = []string{modulesDir}
		return work
	}
	shipsBundle := map[string]bool{}
	for _, n := range wanted {
		shipsBundle[n.location] = n.shipsBundle()
	}
	for _, location := range sortedKeys(kept) {
		for _, child := range p.foldersIn(location) {
			if _, isWanted := kept[child]; !isWanted && !shipsBundle[location] && (location != "" || p.retired[child]) {
				work.discard = append(work.discard, child)
				work.removed += p.countPackages(child)
			}
		}
	}
	return work
}

// installedAt returns the package that is in the project at a location, or nil.
func (s *session) installedAt(location string) *manifest {
	d, err := s.readDocument(s.path(location, packageFile))
	if err != nil || d.source == nil {
		return nil
	}
	return newManifest(d.text("name"), d.object)
}

// foldersIn lists the locations in the node_modules of a location.
func (s *session) foldersIn(location string) (locations []string) {
	for dirs := []string{path.Join(location, modulesDir)}; len(dirs) > 0; dirs = dirs[1:] {
		entries, _ := s.View.ReadDir(s.path(dirs[0]))
		for _, entry := range entries {
			child := path.Join(dirs[0], entry.Name)
			if _, _, ok := splitLocation(child); ok {
				locations = append(locations, child)
			} else if entry.IsDir() && strings.HasPrefix(entry.Name, "@") {
				dirs = append(dirs, child)
			}
		}
	}
	return locations
}

func (s *session) countPackages(location string) int {
	count := 1
	if stat, _ := s.View.Lstat(s.path(location)); stat.IsDir() {
		for _, child := range s.foldersIn(location) {
			count += s.countPackages(child)
		}
	}
	return count
}

// stage downloads and unpacks packages in parallel, outside the project. The first failure stops them all.
func (p *project) stage(nodes []*node, change *transaction) error {
	p.showProgress("Downloading packages")
	p.progress.add(0, len(nodes))
	ctx, cancel := context.WithCancelCause(p.ctx)
	defer cancel(nil)
	var workers sync.WaitGroup
	for i, n := range nodes {
		workers.Go(func() {
			if err := catchPanic(func() error { return p.unpack(ctx, n.manifest, change.staged(i)) }); err != nil {
				cancel(err)
				return
			}
			// The registry's short description leaves the licence out.
			if d, err := p.readDocument(path.Join(change.staged(i), packageFile)); err == nil {
				n.fields.keep("license", licenseOf(d.object))
			}
			p.progress.add(1, 0)
		})
	}
	workers.Wait()
	return context.Cause(ctx)
}

func (p *project) commit(work plan, files map[string][]byte, change *transaction) error {
	for _, location := range work.discard {
		change.discard(p.path(location))
	}
	for i, n := range work.fetch {
		change.moveIn(change.staged(i), p.path(n.location))
	}
	p.linkCommands(work.wanted, change)
	for _, name := range sortedKeys(files) {
		change.write(name, files[name])
	}
	return change.err
}

// linkCommands brings every node_modules/.bin up to date. Of two commands with one name, the first stays.
func (p *project) linkCommands(wanted []*node, change *transaction) {
	binDir := func(location string) string { return p.path(location, modulesDir, ".bin") }
	dirs, links := []string{binDir("")}, map[string]string{}
	for _, n := range wanted {
		dirs = append(dirs, binDir(n.location))
		for command := range n.fields.child("bin") {
			link, file := path.Join(binDir(n.parent.location), command), n.fields.child("bin").text(command)
			if links[link] == "" && p.exists(p.path(n.location, file)) {
				links[link] = path.Join("..", n.folder, file)
			}
		}
	}
	for _, dir := range dirs {
		entries, _ := p.View.ReadDir(dir)
		for _, entry := range entries {
			if _, err := p.View.Stat(path.Join(dir, entry.Name)); err != nil {
				change.discard(path.Join(dir, entry.Name))
			}
		}
	}
	for _, link := range sortedKeys(links) {
		if current, _ := p.View.Readlink(link); current != links[link] {
			change.symlink(links[link], link)
		}
	}
}

func (p *project) summarize(work plan, root *node, elapsed time.Duration) {
	var scripted []string
	if root.fields["hasInstallScript"] != nil || p.pkg.child("scripts").text("prepare") != "" {
		scripted = append(scripted, "this project")
	}
	for _, n := range work.fetch {
		if reason := n.fields.text("deprecated"); reason != "" {
			p.warn("deprecated %s: %s", n, reason)
		}
		if n.suitability() < suitsNode {
			p.warn("EBADENGINE %s asks for Node.js %s", n, n.fields.child("engines").text("node"))
		}
		if n.fields["hasInstallScript"] != nil {
			scripted = append(scripted, n.String())
		}
	}
	if scripted != nil && !p.flags["ignore-scripts"] {
		p.warn("Install scripts are not run here. Skipped those of %s.", strings.Join(scripted, ", "))
	}

	var parts []string
	for i, count := range []int{work.added, work.removed, work.changed} {
		if verb := []string{"added", "removed", "changed"}[i]; count == 1 {
			parts = append(parts, verb+" 1 package")
		} else if count > 1 {
			parts = append(parts, fmt.Sprint(verb, " ", count, " packages"))
		}
	}
	if last := len(parts) - 1; last > 0 {
		parts[last] = "and " + parts[last]
	}
	precision := time.Millisecond
	if elapsed >= time.Second {
		precision = time.Second
	}
	p.print("\n%s in %v\n", cmp.Or(strings.Join(parts, ", "), "up to date"), max(elapsed.Round(precision), precision))
}
