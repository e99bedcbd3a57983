package npm

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"time"

	"nodeglass/wasm/npm/semver"
)

// edit changes a project before it is installed. It returns the top packages that it has chosen.
type edit func(p *project, c *catalog) (chosen map[string]*manifest, err error)

func (s *session) install() error {
	if len(s.operands) == 0 {
		if _, err := s.readPackage(); err != nil {
			return err
		}
	}
	return s.change(addOperands)
}

func addOperands(p *project, c *catalog) (map[string]*manifest, error) {
	wanted := map[string]spec{}
	for _, operand := range p.operands {
		folder, text := splitName(operand)
		if text == "" {
			_, text = p.dependency(folder)
		}
		if wanted[folder] = parseSpec(folder, text); wanted[folder].unusable != nil {
			return nil, wanted[folder].unusable
		}
		c.prefetch(wanted[folder].name)
	}
	chosen := map[string]*manifest{}
	for _, folder := range sortedKeys(wanted) {
		m, err := c.pick(wanted[folder])
		if err != nil {
			return nil, err
		}
		chosen[folder] = m
		p.setDependency(folder, p.textToSave(folder, wanted[folder], m))
	}
	return chosen, nil
}

// textToSave is a caret range, unless that would allow more than a range that was asked for.
func (p *project) textToSave(folder string, wanted spec, m *manifest) string {
	text := m.fields.text("version")
	_, isExact := semver.Parse(wanted.text)
	_, listed := p.dependency(folder)
	switch {
	case p.flags["save-exact"]:
	case isExact && listed == wanted.text && slices.Contains(p.operands, folder): // a pinned version stays pinned
	case isExact || wanted.isTag() || wanted.text == "*" || wanted.versions.ContainsCaret(m.version):
		text = "^" + text
	default:
		text = wanted.text
	}
	if m.name != folder {
		return "npm:" + m.name + "@" + text
	}
	return text
}

func (s *session) uninstall() error {
	if len(s.operands) == 0 {
		return fail("EUSAGE", "Must provide a package name to remove")
	}
	return s.change(func(p *project, _ *catalog) (map[string]*manifest, error) {
		for _, operand := range p.operands {
			folder, _ := splitName(operand)
			p.removeDependency(folder, dependencyFields[:]...)
			p.retired[path.Join(modulesDir, folder)] = true
		}
		return nil, nil
	})
}

// update forgets the locked versions of the operands, or of everything.
func (s *session) update() error {
	return s.change(func(p *project, _ *catalog) (map[string]*manifest, error) {
		locked := p.lockDocument.child("packages")
		for location := range locked {
			if _, folder, _ := splitLocation(location); len(p.operands) == 0 || slices.Contains(p.operands, folder) {
				delete(locked, location)
			}
		}
		return nil, nil
	})
}

func (s *session) change(apply edit) error {
	started := time.Now()
	p, err := s.openProject()
	if err != nil {
		return err
	}
	s.showProgress("Resolving packages")
	c := &catalog{session: s, fetched: map[string]*releases{}}
	chosen, err := apply(p, c)
	if err != nil {
		return err
	}
	t, err := p.lockedTree()
	if err != nil {
		return err
	}
	if err := c.solve(t, chosen); err != nil {
		return err
	}
	return p.reify(t, false, started)
}

func (s *session) cleanInstall() error {
	started := time.Now()
	if _, err := s.readPackage(); err != nil {
		return err
	}
	p, err := s.openProject()
	if err != nil {
		return err
	}
	if p.lockDocument.child("packages") == nil {
		return fail("EUSAGE", "`npm ci` needs a %s of version 2 or 3. Run `npm install` to make one.", lockFile)
	}
	t, err := p.lockedTree()
	if err != nil {
		return err
	}
	t.prune()
	if problems := t.problems(); problems != nil {
		return fail("EUSAGE", "`npm ci` can only install packages when your package.json and %s are in sync. "+
			"Please update your lock file with `npm install` before continuing.\n\n%s", lockFile, strings.Join(problems, "\n"))
	}
	s.flags["no-save"] = true
	return p.reify(t, true, started)
}

// problems lists the required dependencies that the tree does not meet. Conflicts of peers were accepted when it was made.
func (t *tree) problems() (lines []string) {
	for n := range t.root.all() {
		for _, e := range n.edges {
			switch found := n.find(e.folder); {
			case !n.lacks(e) || n.bundled || e.optional && found == nil || e.peer && found != nil:
			case e.unusable != nil:
				lines = append(lines, e.unusable.Error())
			case found == nil:
				lines = append(lines, fmt.Sprintf("Missing: %s from lock file", e.spec))
			default:
				lines = append(lines, fmt.Sprintf("Invalid: lock file's %s does not satisfy %s", found, e.spec))
			}
		}
	}
	return lines
}

// list prints the project's own dependencies, and fails if one is missing or has the wrong version.
func (s *session) list() error {
	p, err := s.openProject()
	if err != nil {
		return err
	}
	t, err := p.lockedTree()
	if err != nil {
		return err
	}
	s.print("%s %s\n", strings.TrimSuffix(cmp.Or(t.root.name, path.Base(s.dir))+"@"+t.root.fields.text("version"), "@"), s.dir)
	if len(t.root.edges) == 0 {
		s.print("└── (empty)\n")
	}
	for i, e := range t.root.edges {
		branch, line := "├──", "UNMET DEPENDENCY "+e.spec.String()
		if i == len(t.root.edges)-1 {
			branch = "└──"
		}
		m := s.installedAt(path.Join(modulesDir, e.folder))
		if m != nil {
			line = e.folder + "@" + m.fields.text("version")
		}
		if m == nil && !e.optional || m != nil && !e.accepts(m) {
			err = fail("ELSPROBLEMS", "%s is not installed. Run `npm install`.", e.spec)
		}
		s.print("%s %s\n", branch, line)
	}
	s.print("\n")
	return err
}
