// Package whatwg parses and changes URLs as the URL Standard says. It knows no JavaScript.
package whatwg

import "strings"

// URL is a parsed URL. Its parts are percent-encoded already.
type URL struct {
	Scheme, Username, Password string
	Hostname, Port             string
	HasHost                    bool // the host of file:///x is there, and empty
	Path                       string
	OpaquePath                 bool // as in mailto:someone
	// Query and Fragment start with their ? and #, so that an empty one differs from none.
	Query, Fragment string
}

// defaultPort also says whether a scheme is special.
func defaultPort(scheme string) (port string, special bool) {
	switch scheme {
	case "http", "ws":
		return "80", true
	case "https", "wss":
		return "443", true
	case "ftp":
		return "21", true
	}
	return "", scheme == "file"
}

func isSpecial(scheme string) bool {
	_, special := defaultPort(scheme)
	return special
}

// Host is the host name with its port.
func (u *URL) Host() string {
	if u.Port == "" {
		return u.Hostname
	}
	return u.Hostname + ":" + u.Port
}

// Href serializes the URL.
func (u *URL) Href() string {
	authority := ""
	switch {
	case u.Password != "":
		authority = "//" + u.Username + ":" + u.Password + "@"
	case u.Username != "":
		authority = "//" + u.Username + "@"
	case u.HasHost:
		authority = "//"
	case strings.HasPrefix(u.Path, "//"): // or the path would read as a host
		authority = "/."
	}
	return u.Scheme + ":" + authority + u.Host() + u.Path + u.Query + u.Fragment
}

// Origin serializes the URL's origin.
func (u *URL) Origin() string {
	if u.Scheme == "blob" && strings.HasPrefix(strings.ToLower(u.Path), "http") {
		if inner := Parse(u.Path, nil); inner != nil {
			return inner.Origin()
		}
	}
	if port, _ := defaultPort(u.Scheme); port == "" {
		return "null"
	}
	return u.Scheme + "://" + u.Host()
}
