package npm

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"nodeglass/loader"
)

// run runs the script named by the first word, between its "pre" and "post" scripts. The other words are its arguments.
func (s *session) run(words []string) error {
	pkg, err := s.readPackage()
	if err != nil {
		return err
	}
	if len(words) == 0 {
		s.listScripts(pkg)
		return nil
	}
	name, scripts := words[0], object{}
	if s.exists(s.path("server.js")) {
		scripts["start"] = "node server.js"
	}
	maps.Copy(scripts, pkg.child("scripts"))
	if _, ok := scripts[name].(string); !ok && s.flags["if-present"] {
		return nil
	} else if !ok {
		return fail("EMISSINGSCRIPT", "Missing script: %q\n\nTo see a list of scripts, run:\n  npm run", name)
	}
	for _, event := range []string{"pre" + name, name, "post" + name} {
		script, args := scripts.text(event), words[1:]
		if event != name {
			args = nil
		}
		if script == "" || event != name && s.flags["ignore-scripts"] {
			continue
		}
		title := event
		if pkg.text("name") != "" && pkg.text("version") != "" {
			title = pkg.text("name") + "@" + pkg.text("version") + " " + event
		}
		s.print("\n> %s\n> %s\n\n", title, strings.Join(append([]string{script}, args...), " "))
		if err := s.shell(pkg, event, script, args, s.dir); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) listScripts(pkg *document) {
	scripts := parseMembers(parseMembers(pkg.json()).get("scripts"))
	if len(scripts) > 0 {
		s.print("Scripts available via `npm run`:\n")
	}
	for _, script := range scripts {
		s.print("  %s\n    %s\n", script.key, pkg.child("scripts").text(script.key))
	}
}

// exec runs a command of an installed package, given by its own name or the package's.
func (s *session) exec() error {
	if len(s.operands) == 0 {
		return fail("EUSAGE", "Say which command to run: npx <command> [arguments]")
	}
	pkg, err := s.readDocument(s.path(packageFile))
	if err != nil {
		return err
	}
	name, text := splitName(s.operands[0])
	file := s.findCommand(parseSpec(name, text))
	if own := object(commandsOf(pkg.text("name"), pkg.object)).text(name); own != "" {
		return s.shell(pkg, "npx", "node "+quote(s.path(own)), s.operands[1:], s.View.Cwd())
	}
	if file == "" {
		return fail("ENOTINSTALLED", "npx runs only what is installed, and %s is not. Run `npm install %[1]s` first.", s.operands[0])
	}
	return s.shell(pkg, "npx", quote(file), s.operands[1:], s.View.Cwd())
}

func (s *session) findCommand(wanted spec) string {
	if wanted.unusable != nil {
		return ""
	}
	for _, dir := range ancestors(s.dir) {
		modules := path.Join(dir, modulesDir)
		if link := path.Join(modules, ".bin", wanted.name); s.exists(link) && (wanted.text == "*" || wanted.isTag()) {
			return link
		}
		d, err := s.readDocument(path.Join(modules, wanted.name, packageFile))
		if err != nil || d.source == nil || !wanted.accepts(newManifest(wanted.name, d.object)) {
			continue
		}
		commands := object(commandsOf(wanted.name, d.object))
		command := path.Base(wanted.name)
		if len(commands) == 1 {
			command = sortedKeys(commands)[0]
		}
		if file := commands.text(command); file != "" {
			return path.Join(modules, wanted.name, file)
		}
	}
	return ""
}

func (s *session) shell(pkg *document, event, script string, args []string, dir string) error {
	env := s.scriptEnvironment(pkg, event, script)
	for _, arg := range args {
		script += " " + quote(arg)
	}
	if code := s.Shell(s.ctx, script, dir, env); code != 0 {
		return exitCode(code)
	}
	return nil
}

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }

func (s *session) scriptEnvironment(pkg *document, event, script string) (env []string) {
	variables := map[string]string{}
	for _, entry := range s.Env {
		name, value, _ := strings.Cut(entry, "=")
		variables[name] = value
	}
	var searched []string
	for _, dir := range ancestors(s.dir) {
		searched = append(searched, path.Join(dir, modulesDir, ".bin"))
	}
	maps.Copy(variables, map[string]string{
		"PATH":                  strings.Join(append(searched, cmp.Or(variables["PATH"], path.Dir(loader.ExecPath))), ":"),
		"INIT_CWD":              s.View.Cwd(),
		"NODE":                  loader.ExecPath,
		"npm_node_execpath":     loader.ExecPath,
		"npm_command":           s.command,
		"npm_config_user_agent": "npm/" + version + " node/v" + loader.NodeVersion + " " + platform + " " + architecture,
		"npm_lifecycle_event":   event,
		"npm_lifecycle_script":  script,
		"npm_package_json":      pkg.path,
		"npm_package_name":      pkg.text("name"),
		"npm_package_version":   pkg.text("version"),
	})
	for key, value := range pkg.child("config") {
		variables["npm_package_config_"+key] = cmp.Or(pkg.child("config").text(key), string(encode(value)))
	}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		env = append(env, name+"="+variables[name])
	}
	return env
}
