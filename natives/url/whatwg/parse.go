package whatwg

import (
	"bytes"
	"strconv"
	"strings"

	"nodeglass/natives/url/percent"
)

// Parse returns nil unless input, which must be UTF-8, is a URL. The base may be nil.
//
// The standard describes a state machine. Since # and ? end whatever comes before them, cutting
// the input at its delimiters gives the same results.
func Parse(input string, base *URL) *URL {
	rest := withoutLineBreaks(strings.TrimFunc(input, func(c rune) bool { return c <= ' ' }))
	rest, fragment := cutBefore(rest, "#")
	rest, query := cutBefore(rest, "?")
	u := new(URL)
	if scheme, after, ok := cutScheme(rest); ok {
		if u.Scheme, rest = scheme, after; base != nil && (base.Scheme != scheme || !isSpecial(scheme)) {
			base = nil
		}
	} else if base == nil || base.OpaquePath && (rest+query != "" || fragment == "") {
		return nil
	} else {
		u.Scheme = base.Scheme
	}
	if base != nil && rest == "" {
		*u = *base
	} else if !u.parseLocation(u.withSlashes(rest), base) {
		return nil
	}
	if trimmed, cut := strings.CutSuffix(u.Path, " "); cut { // an opaque one, which must survive losing its query
		u.Path = trimmed + "%20"
	}
	if query != "" {
		u.setQuery(query[1:])
	}
	u.Fragment = percent.Fragment.Encode(fragment)
	return u
}

var lineBreaks = strings.NewReplacer("\t", "", "\n", "", "\r", "")

func withoutLineBreaks(text string) string {
	if !strings.ContainsAny(text, "\t\n\r") {
		return text
	}
	return lineBreaks.Replace(text)
}

// cutBefore splits text before the first of the delimiters.
func cutBefore(text, delimiters string) (before, rest string) {
	if i := strings.IndexAny(text, delimiters); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func cutScheme(text string) (scheme, rest string, ok bool) {
	for i := range len(text) {
		switch c := text[i]; {
		case c == ':' && i > 0:
			return strings.ToLower(text[:i]), text[i+1:], true
		case !isLetter(c) && (i == 0 || strings.IndexByte("0123456789+-.", c) < 0):
			return "", text, false
		}
	}
	return "", text, false
}

func (u *URL) withSlashes(text string) string {
	if isSpecial(u.Scheme) {
		return strings.ReplaceAll(text, `\`, "/")
	}
	return text
}

func (u *URL) setQuery(query string) {
	set := percent.Query
	if isSpecial(u.Scheme) {
		set = percent.SpecialQuery
	}
	u.Query = "?" + set.Encode(query)
}

// parseLocation takes what stands between the scheme and the query.
func (u *URL) parseLocation(text string, base *URL) bool {
	afterSlashes, hasAuthority := strings.CutPrefix(text, "//")
	switch {
	case u.Scheme == "file":
		return u.parseFile(text, base)
	case isSpecial(u.Scheme) && (hasAuthority || base == nil):
		return u.parseAuthority(strings.TrimLeft(text, "/"))
	case hasAuthority:
		return u.parseAuthority(afterSlashes)
	case base != nil:
		u.Username, u.Password, u.Hostname, u.Port, u.HasHost = base.Username, base.Password, base.Hostname, base.Port, base.HasHost
		u.setPath(u.parent(base.Path), text)
	case strings.HasPrefix(text, "/"):
		u.setPath("", text)
	default:
		u.Path, u.OpaquePath = percent.Controls.Encode(text), true
	}
	return true
}

func (u *URL) parseAuthority(text string) bool {
	host, path := cutBefore(text, "/")
	at := strings.LastIndexByte(host, '@')
	if at >= 0 {
		username, password, _ := strings.Cut(host[:at], ":")
		u.Username, u.Password, host = percent.Userinfo.Encode(username), percent.Userinfo.Encode(password), host[at+1:]
	}
	name, port, hasPort := cutPort(host)
	if name == "" && (at >= 0 || hasPort) || !u.setHostname(name) || !u.setPort(port) {
		return false
	}
	if path != "" || isSpecial(u.Scheme) {
		u.setPath("", path)
	}
	return true
}

// cutPort passes over the colons of an IPv6 address.
func cutPort(host string) (name, port string, hasPort bool) {
	inBrackets := false
	for i := range len(host) {
		switch c := host[i]; {
		case c == '[', c == ']':
			inBrackets = c == '['
		case c == ':' && !inBrackets:
			return host[:i], host[i+1:], true
		}
	}
	return host, "", false
}

func (u *URL) setHostname(text string) bool {
	name, ok := "", true
	if text != "" || u.Scheme != "file" {
		name, ok = ParseHost(text, isSpecial(u.Scheme))
	}
	if u.Scheme == "file" && name == "localhost" {
		name = ""
	}
	if ok {
		u.Hostname, u.HasHost = name, true
	}
	return ok
}

func (u *URL) setPort(digits string) bool {
	if digits != "" {
		port, err := strconv.ParseUint(digits, 10, 16)
		if err != nil {
			return false
		}
		digits = strconv.Itoa(int(port))
	}
	if usual, _ := defaultPort(u.Scheme); digits == usual {
		digits = ""
	}
	u.Port = digits
	return true
}

func (u *URL) parseFile(text string, base *URL) bool {
	u.HasHost = true
	directory := ""
	if afterSlashes, hasHost := strings.CutPrefix(text, "//"); hasHost {
		if host, path := cutBefore(afterSlashes, "/"); startsWithDrive(host) {
			text = afterSlashes
		} else if text = path; !u.setHostname(host) {
			return false
		}
	} else if base != nil {
		relative, absolute := strings.CutPrefix(text, "/")
		switch u.Hostname = base.Hostname; {
		case startsWithDrive(relative):
		case !absolute:
			directory = u.parent(base.Path)
		case startsWithDrive(base.Path[1:]):
			text = base.Path[:len("/C:")] + text
		}
	}
	u.setPath(directory, text)
	return true
}

func startsWithDrive(path string) bool {
	return len(path) >= 2 && isLetter(path[0]) && (path[1] == ':' || path[1] == '|') && (len(path) == 2 || path[2] == '/')
}

func (u *URL) parent(path string) string { return path[:u.parentLength([]byte(path))] }

// parentLength drops the last segment of a path, unless it is a Windows drive.
func (u *URL) parentLength(path []byte) int {
	if u.Scheme == "file" && len(path) == len("/C:") && startsWithDrive(string(path[1:])) {
		return len(path)
	}
	return max(bytes.LastIndexByte(path, '/'), 0)
}

// setPath resolves a path against a directory, which has no final slash.
func (u *URL) setPath(directory, text string) {
	text, absolute := strings.CutPrefix(text, "/")
	if absolute {
		directory = ""
	}
	path := append(make([]byte, 0, len(directory)+len(text)+1), directory...)
	for more := true; more; {
		var segment string
		segment, text, more = strings.Cut(text, "/")
		dots := countDots(segment)
		if dots == 2 {
			path = path[:u.parentLength(path)]
		}
		switch {
		case dots > 0 && more:
			continue
		case dots > 0:
			segment = ""
		case u.Scheme == "file" && len(path) == 0 && startsWithDrive(segment):
			segment = segment[:1] + ":"
		}
		path = append(append(path, '/'), percent.Path.Encode(segment)...)
	}
	u.Path = string(path)
}

// countDots gives 1 for ".", 2 for "..", however they are spelt, and otherwise 0.
func countDots(segment string) int {
	if segment == "" || segment[0] != '.' && segment[0] != '%' {
		return 0
	}
	if plain := string(percent.Decode(segment)); plain == "." || plain == ".." {
		return len(plain)
	}
	return 0
}
