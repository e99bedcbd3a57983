package npm

import (
	"encoding/json"
	"slices"
	"strings"
)

// pkg reads and edits the fields of package.json, named as in `scripts.start`.
func (s *session) pkg() error {
	if len(s.operands) == 0 || s.operands[0] != "get" && (len(s.operands) == 1 || s.operands[0] != "set" && s.operands[0] != "delete") {
		return fail("EUSAGE", "Usage: npm pkg get [<key>...], npm pkg set <key>=<value>... [--json], npm pkg delete <key>...")
	}
	action, operands := s.operands[0], s.operands[1:]
	pkg, err := s.readPackage()
	if err != nil {
		return err
	}
	content, found := json.RawMessage(pkg.json()), members{}
	for _, operand := range operands {
		key, value := operand, json.RawMessage(nil)
		if action == "set" {
			var text string
			if key, text, _ = strings.Cut(operand, "="); key == "" || text == "" {
				return fail("EUSAGE", "npm pkg set expects a key=value pair of args.")
			}
			if value = json.RawMessage(text); !s.flags["json"] {
				value = encode(text)
			} else if !json.Valid(value) {
				return fail("EJSONPARSE", "The value of %s is not JSON.", key)
			}
		}
		old, edited, err := replaceField(content, strings.Split(key, "."), value)
		if err != nil {
			return err
		}
		if action != "get" {
			content = edited
		} else if old != nil {
			found.set(key, old)
		}
	}
	switch {
	case action != "get":
		return fileError(s.View.WriteFile(pkg.path, pkg.format(parseMembers(content))), "write", pkg.path)
	case len(operands) == 1 && len(found) == 1:
		content = found[0].value
	case len(operands) > 0:
		content = encode(found)
	}
	_, err = s.Stdout.Write([]byte(printable(string(new(document).format(content)))))
	return err
}

// replaceField returns what parent has at path, and parent with value in its place. A nil value removes the field.
func replaceField(parent json.RawMessage, path []string, value json.RawMessage) (old, edited json.RawMessage, err error) {
	switch start := strings.TrimSpace(string(parent)); {
	case strings.HasPrefix(start, "[") || strings.Contains(path[0], "[") || parent == nil && strings.Trim(path[0], "0123456789") == "":
		return nil, nil, unsupported("npm pkg takes no brackets and no items of arrays here. Set the whole value with --json.")
	case parent != nil && !strings.HasPrefix(start, "{") && value != nil:
		return nil, nil, fail("EOVERRIDEVALUE", "Cannot set %s in a property that is not an object.", path[0])
	case !strings.HasPrefix(start, "{") && value == nil:
		return nil, parent, nil
	}
	fields := parseMembers(parent)
	if old = fields.get(path[0]); len(path) > 1 {
		if old, value, err = replaceField(old, path[1:], value); err != nil {
			return nil, nil, err
		}
	}
	if value != nil {
		fields.set(path[0], value)
	} else {
		fields = slices.DeleteFunc(fields, func(field member) bool { return field.key == path[0] })
	}
	return old, encode(fields), nil
}
