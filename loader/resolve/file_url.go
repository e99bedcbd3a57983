package resolve

import (
	"fmt"
	"path"
	"strconv"
	"strings"
)

// FileURL returns the file: URL of an absolute path.
func FileURL(filename string) string { return "file://" + escape(filename, "%?#\\[]|~") }

// FilePath returns the path that a file: URL names, if it is one and names no other host.
func FilePath(url string) (filename string, ok bool) {
	if scheme(url) != "file" {
		return "", false
	}
	filename, _ = cutSuffix(url[len("file:"):])
	if rest, hasHost := strings.CutPrefix(filename, "//"); hasHost {
		host, rest, _ := strings.Cut(rest, "/")
		if host != "" && host != "localhost" {
			return "", false
		}
		filename = rest
	}
	return unescape("/" + strings.TrimPrefix(filename, "/")), true
}

// joinURL resolves a relative or absolute path, which may have a query and a fragment, against a file: URL.
func joinURL(base, reference string) string {
	reference, suffix := cutSuffix(reference)
	reference = escape(strings.ReplaceAll(reference, `\`, "/"), "")
	if strings.HasPrefix(reference, "//") {
		return "file:" + reference + suffix
	}
	if !path.IsAbs(reference) {
		dir, _ := path.Split(strings.TrimPrefix(base, "file://"))
		reference = dir + reference
	}
	joined := path.Clean(reference)
	if _, last := path.Split(reference); joined != "/" && (last == "" || IsRelative(last)) {
		joined += "/"
	}
	return "file://" + joined + suffix
}

// cutSuffix separates the query and the fragment from a URL.
func cutSuffix(url string) (base, suffix string) {
	if i := strings.IndexAny(url, "?#"); i >= 0 {
		return url[:i], url[i:]
	}
	return url, ""
}

// scheme returns the scheme of a URL in lower case, or "" for anything else.
func scheme(url string) string {
	name, _, found := strings.Cut(url, ":")
	name = strings.ToLower(name)
	if !found || name == "" || name[0] < 'a' || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789+-.") != "" {
		return ""
	}
	return name
}

// escape percent-encodes what the path of a URL cannot hold, and the characters in also.
func escape(text, also string) string {
	var escaped strings.Builder
	for _, c := range []byte(text) {
		if c <= ' ' || c >= 0x7f || strings.IndexByte("\"<>^`{}", c) >= 0 || strings.IndexByte(also, c) >= 0 {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

func unescape(text string) string {
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(code), i+2
			}
		}
		plain.WriteByte(c)
	}
	return plain.String()
}
