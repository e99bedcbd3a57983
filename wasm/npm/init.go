package npm

import (
	"cmp"
	"path"
	"strings"
)

// initialize writes a package.json in the working directory, or completes the one that is there.
func (s *session) initialize() error {
	if len(s.operands) > 0 {
		return unsupported("Initializers are not supported. Install create-%s and run it with npx.", s.operands[0])
	}
	if !s.flags["yes"] {
		return unsupported("`npm init` cannot ask questions here. Run `npm init -y`, then edit package.json.")
	}
	s.dir = s.View.Cwd()
	pkg, err := s.readDocument(s.path(packageFile))
	if err != nil {
		return err
	}
	content := parseMembers(pkg.json())
	fill := func(key string, value any) {
		if content.index(key) < 0 {
			content.set(key, value)
		}
	}
	fill("name", cmp.Or(strings.ToLower(strings.Join(strings.Fields(strings.Trim(path.Base(s.dir), "/._")), "-")), "app"))
	fill("version", "1.0.0")
	fill("description", "")
	fill("main", s.guessMain())
	fill("scripts", object{"test": `echo "Error: no test specified" && exit 1`})
	fill("keywords", []string{})
	fill("author", "")
	fill("license", "ISC")
	fill("type", "commonjs")
	if err := s.View.WriteFile(pkg.path, pkg.format(content)); err != nil {
		return fileError(err, "write", pkg.path)
	}
	s.print("Wrote to %s:\n\n%s\n\n\n", pkg.path, new(document).format(content))
	return nil
}

func (s *session) guessMain() string {
	for _, name := range []string{"index.js", "main.js", path.Base(s.dir) + ".js"} {
		if s.exists(s.path(name)) {
			return name
		}
	}
	entries, _ := s.View.ReadDir(s.dir)
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name, ".js") {
			return entry.Name
		}
	}
	return "index.js"
}
