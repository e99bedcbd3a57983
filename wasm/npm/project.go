package npm

import (
	"cmp"
	"slices"
	"strings"
)

// project is package.json and its lock file, as an install edits them.
type project struct {
	*session
	pkg, lockDocument *document
	edited            bool
	// retired holds the top folders that may be deleted if they are not needed. The others are the user's own.
	retired map[string]bool
}

func (s *session) openProject() (p *project, err error) {
	p = &project{session: s, retired: map[string]bool{}}
	if p.pkg, err = s.readDocument(s.path(packageFile)); err != nil {
		return nil, err
	}
	if p.pkg.object["workspaces"] != nil {
		return nil, unsupported("Workspaces are not supported.")
	}
	if p.lockDocument, err = s.readDocument(s.path(lockFile)); err != nil {
		return nil, fail(codeOf(err), "%v\nDelete the file to have it made anew.", err)
	}
	if number, _ := p.lockDocument.object["lockfileVersion"].(float64); number > lockfileVersion {
		return nil, unsupported("%s has version %v, and the newest known is %d.", lockFile, number, lockfileVersion)
	} else if number == 1 {
		s.warn("old lockfile: %s has version 1, so its versions are chosen anew.", lockFile)
	}
	for location := range p.lockDocument.child("packages") {
		p.retired[location] = true
	}
	return p, nil
}

// lockedTree returns the packages of the lock file under the project as it now is.
func (p *project) lockedTree() (*tree, error) {
	t := &tree{users: map[string][]*node{}, overrides: map[string]string{}, ignorePeers: p.flags["legacy-peer-deps"]}
	overrides := p.pkg.child("overrides")
	for name := range overrides {
		text := overrides.text(name)
		if text == "" || !isPackageName(name) {
			return nil, unsupported("The override of %q is not supported: only the form \"name\": \"version\" is.", name)
		}
		if reference, ok := strings.CutPrefix(text, "$"); ok {
			_, text = p.dependency(reference)
		}
		t.overrides[name] = text
	}
	root := newManifest(p.pkg.text("name"), p.pkg.object)
	root.fields.keep(devDependencies, p.pkg.object[devDependencies])
	t.root = t.add(nil, "", root)
	if !p.flags["no-package-lock"] {
		t.addEntries(t.root, p.lockDocument.child("packages"))
	}
	return t, nil
}

// dependency returns where package.json lists a name, and with what. Both are empty if it does not.
func (p *project) dependency(name string) (field, text string) {
	for _, field := range slices.Backward(dependencyFields[:]) {
		if text, ok := p.pkg.child(field)[name].(string); ok {
			return field, text
		}
	}
	return "", ""
}

func (p *project) setDependency(name, text string) {
	field, _ := p.dependency(name)
	switch {
	case p.flags["save-dev"]:
		field = devDependencies
	case p.flags["save-optional"]:
		field = optionalDependencies
	case p.flags["save-peer"]:
		field = peerDependencies
	case p.flags["save-prod"]:
		field = prodDependencies
	}
	field = cmp.Or(field, prodDependencies)
	// A peer is often a development dependency as well.
	if field != devDependencies && field != peerDependencies {
		p.removeDependency(name, peerDependencies, devDependencies)
	}
	p.removeDependency(name, prodDependencies, optionalDependencies)
	if p.pkg.child(field) == nil {
		p.pkg.object[field] = map[string]any{}
	}
	p.pkg.child(field)[name], p.edited = text, true
}

func (p *project) removeDependency(name string, fields ...string) {
	for _, field := range fields {
		if _, ok := p.pkg.child(field)[name]; ok {
			delete(p.pkg.child(field), name)
			p.edited = true
		}
	}
}

// editedPackage returns package.json with its new dependencies, and all else as it was.
func (p *project) editedPackage() []byte {
	content := parseMembers(p.pkg.json())
	for _, field := range dependencyFields {
		dependencies := p.pkg.child(field)
		if len(dependencies) == 0 {
			content = slices.DeleteFunc(content, func(m member) bool { return m.key == field })
			continue
		}
		var sorted members
		for _, name := range sortedKeys(dependencies) {
			sorted.set(name, dependencies[name])
		}
		content.set(field, sorted)
	}
	return p.pkg.format(content)
}

// filesToSave returns the new content of each of the two files that has to be written.
func (p *project) filesToSave(t *tree) map[string][]byte {
	files := map[string][]byte{}
	if p.flags["no-save"] {
		return files
	}
	if p.edited {
		files[p.pkg.path] = p.editedPackage()
	}
	style := p.lockDocument
	if style.source == nil {
		style = &document{source: p.pkg.json()}
	}
	if lock := style.format(t.lock(p.dir)); !p.flags["no-package-lock"] && !slices.Equal(lock, p.lockDocument.source) {
		files[p.lockDocument.path] = lock
	}
	return files
}
