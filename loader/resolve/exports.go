package resolve

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// This file is PACKAGE_EXPORTS_RESOLVE, PACKAGE_IMPORTS_RESOLVE and what they call, from the
// "Resolution Algorithm Specification" in Node's documentation. Their results are URLs.

const invalidTargetCode = "ERR_INVALID_PACKAGE_TARGET"

// errExcluded is a null target, which unlike an unmatched condition ends the search.
var errExcluded = errors.New("excluded")

// lookup is the resolution of one key of "exports" or "imports".
type lookup struct {
	*Resolver
	Request
	pkg   *Package
	field string
	key   string
	// star is what the * of the key stands for. It is never empty if the key is a pattern.
	star string
}

func (r *Resolver) throughExports(q Request, pkg *Package, subpath string) (string, error) {
	subpaths := []member{{".", pkg.exports}}
	if isObject(pkg.exports) {
		members := membersOf(pkg.exports)
		isSubpath := func(m member) bool { return strings.HasPrefix(m.key, ".") }
		if slices.ContainsFunc(members, isSubpath) {
			if slices.ContainsFunc(members, func(m member) bool { return !isSubpath(m) }) {
				return "", invalidConfig(q, pkg, `"exports" cannot contain some keys starting with '.' and some not. `+
					"The exports object must either be an object of package subpath keys or an object of main entry condition name keys only.")
			}
			subpaths = members
		}
	}
	if target, err := (lookup{Resolver: r, Request: q, pkg: pkg, field: "exports"}).match(subpaths, subpath); target != "" || err != nil {
		return target, err
	}
	const code = "ERR_PACKAGE_PATH_NOT_EXPORTED"
	if subpath == "." {
		return "", failure(code, `No "exports" main defined in %s%s`, pkg.Path, q.importedFrom())
	}
	return "", failure(code, `Package subpath '%s' is not defined by "exports" in %s%s`, subpath, pkg.Path, q.importedFrom())
}

// throughImports resolves a "#name". pkg is nil if the asking file is in no package.
func (r *Resolver) throughImports(q Request, pkg *Package) (string, error) {
	if q.Specifier == "#" || strings.HasSuffix(q.Specifier, "/") {
		return "", q.invalidSpecifier(q.Specifier, "is not a valid internal imports specifier name")
	}
	where := ""
	if pkg != nil {
		where = " in package " + pkg.Path
		l := lookup{Resolver: r, Request: q, pkg: pkg, field: "imports"}
		if target, err := l.match(membersOf(pkg.imports), q.Specifier); target != "" || err != nil {
			return target, err
		}
	}
	return "", failure("ERR_PACKAGE_IMPORT_NOT_DEFINED", `Package import specifier "%s" is not defined%s%s`, q.Specifier, where, q.importedFrom()).asTypeError()
}

// match resolves wanted by its exact key, or else by the most specific pattern. "" is no match.
func (l lookup) match(members []member, wanted string) (string, error) {
	var value json.RawMessage
	for _, m := range members {
		prefix, suffix, isPattern := strings.Cut(m.key, "*")
		if !isPattern && m.key == wanted && !strings.HasSuffix(wanted, "/") {
			l.key, l.star, value = m.key, "", m.value
			break
		}
		fits := isPattern && !strings.Contains(suffix, "*") && len(wanted) >= len(m.key) &&
			strings.HasPrefix(wanted, prefix) && strings.HasSuffix(wanted, suffix)
		if best := strings.IndexByte(l.key, '*'); fits && (len(prefix) > best || len(prefix) == best && len(m.key) > len(l.key)) {
			l.key, l.star, value = m.key, wanted[len(prefix):len(wanted)-len(suffix)], m.value
		}
	}
	target, err := "", errExcluded
	if value != nil {
		target, err = l.target(value, 0)
	}
	if errors.Is(err, errExcluded) || target == "" && err == nil {
		l.decidedBy(l.pkg, l.field, "nothing for "+wanted)
		return "", nil
	}
	return target, err
}

// maxNesting keeps a package.json from exhausting the browser's stack.
const maxNesting = 64

// target is PACKAGE_TARGET_RESOLVE. It returns "" and no error if no condition matches.
func (l lookup) target(value json.RawMessage, depth int) (string, error) {
	switch {
	case depth > maxNesting:
		return "", invalidConfig(l.Request, l.pkg, fmt.Sprintf(`"%s" is nested more than %d levels deep.`, l.field, maxNesting))
	case value[0] == '"':
		return l.stringTarget(stringOf(value))
	case value[0] == '[':
		return l.firstValidTarget(value, depth)
	case value[0] == 'n':
		return "", errExcluded
	case value[0] != '{':
		return "", l.invalidTarget(string(value))
	}
	conditions := membersOf(value)
	for _, m := range conditions {
		if index, err := strconv.ParseUint(m.key, 10, 32); err == nil && strconv.FormatUint(index, 10) == m.key {
			return "", invalidConfig(l.Request, l.pkg, `"exports" cannot contain numeric property keys.`)
		}
	}
	for _, m := range conditions {
		if m.key == "default" || slices.Contains(l.Conditions, m.key) {
			if target, err := l.target(m.value, depth+1); target != "" || err != nil {
				return target, err
			}
		}
	}
	return "", nil
}

func (l lookup) firstValidTarget(list json.RawMessage, depth int) (string, error) {
	var alternatives []json.RawMessage
	if _ = json.Unmarshal(list, &alternatives); len(alternatives) == 0 { // it was checked with the whole file
		return "", errExcluded
	}
	var last error
	for _, alternative := range alternatives {
		target, err := l.target(bytes.TrimSpace(alternative), depth+1)
		if failed, ok := errors.AsType[*Error](err); target != "" || ok && failed.Code != invalidTargetCode {
			return target, err
		}
		if err != nil {
			last = err
		}
	}
	return "", last
}

func (l lookup) stringTarget(target string) (string, error) {
	filled := target
	if l.star != "" {
		filled = strings.ReplaceAll(target, "*", l.star)
	}
	if !strings.HasPrefix(target, "./") {
		if l.field == "imports" && !strings.HasPrefix(target, "../") && !strings.HasPrefix(target, "/") && scheme(target) == "" {
			l.decidedBy(l.pkg, l.field, l.key+" → "+target)
			return l.packageURL(Request{Specifier: filled, Parent: l.pkg.Path, Conditions: l.Conditions})
		}
		return "", l.invalidTarget(target)
	}
	if leavesPackage(target[2:]) {
		return "", l.invalidTarget(target)
	}
	if leavesPackage(l.star) {
		return "", l.invalidSpecifier(strings.Replace(l.key, "*", l.star, 1),
			fmt.Sprintf(`request is not a valid match in pattern "%s" for the "%s" resolution of %s`, l.key, l.field, l.pkg.Path))
	}
	l.decidedBy(l.pkg, l.field, l.key+" → "+target)
	return joinURL(FileURL(l.pkg.Path), filled), nil
}

func leavesPackage(subpath string) bool {
	segments := strings.FieldsFunc(strings.ToLower(unescape(subpath)), func(c rune) bool { return c == '/' || c == '\\' })
	return slices.ContainsFunc(segments, func(s string) bool { return s == "." || s == ".." || s == "node_modules" })
}

func (l lookup) invalidTarget(target string) *Error {
	hint := ""
	if l.field == "exports" && target != "" && !strings.HasPrefix(target, "./") {
		hint = `; targets must start with "./"`
	}
	what := fmt.Sprintf("target %q defined for '%s'", target, l.key)
	if l.key == "." {
		what = fmt.Sprintf("main target %q defined", target)
	}
	return failure(invalidTargetCode, `Invalid "%s" %s in the package config %s%s%s`, l.field, what, l.pkg.Path, l.importedFrom(), hint)
}

func invalidConfig(q Request, pkg *Package, why string) *Error {
	importing := ""
	if q.Parent != "" {
		importing = " while importing " + FileURL(q.Parent)
	}
	return failure("ERR_INVALID_PACKAGE_CONFIG", "Invalid package config %s%s. %s", pkg.Path, importing, why)
}
