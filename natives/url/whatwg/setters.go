package whatwg

import (
	"strings"

	"nodeglass/natives/url/percent"
)

// Set changes a part as assigning to the property of that name does. A value that does not fit is ignored.
func (u *URL) Set(property, value string) {
	plain := withoutLineBreaks(value)
	takesCredentials := u.Hostname != "" && u.Scheme != "file"
	switch {
	case property == "protocol":
		u.changeScheme(plain)
	case property == "username" && takesCredentials:
		u.Username = percent.Userinfo.Encode(value)
	case property == "password" && takesCredentials:
		u.Password = percent.Userinfo.Encode(value)
	case property == "port" && takesCredentials && (value == "" || leadingDigits(plain) != ""):
		u.setPort(leadingDigits(plain))
	case (property == "host" || property == "hostname") && !u.OpaquePath:
		u.changeHost(plain, property == "host")
	case property == "pathname" && !u.OpaquePath:
		if u.Path = ""; plain != "" || isSpecial(u.Scheme) || !u.HasHost {
			u.setPath("", u.withSlashes(plain))
		}
	case property == "search":
		if u.Query = ""; value != "" {
			u.setQuery(withoutLineBreaks(strings.TrimPrefix(value, "?")))
		}
	case property == "hash":
		if u.Fragment = ""; value != "" {
			u.Fragment = "#" + percent.Fragment.Encode(withoutLineBreaks(strings.TrimPrefix(value, "#")))
		}
	}
}

func leadingDigits(text string) string {
	return text[:len(text)-len(strings.TrimLeft(text, "0123456789"))]
}

func (u *URL) hasMoreThanHost() bool { return u.Username != "" || u.Password != "" || u.Port != "" }

func (u *URL) changeScheme(text string) {
	scheme, _, ok := cutScheme(text + ":")
	if ok && isSpecial(scheme) == isSpecial(u.Scheme) && !(scheme == "file" && u.hasMoreThanHost()) && !(u.Scheme == "file" && u.Hostname == "") {
		u.Scheme = scheme
		u.setPort(u.Port) // it may be the default now
	}
}

func (u *URL) changeHost(text string, withPort bool) {
	text, _ = cutBefore(u.withSlashes(text), "/?#")
	name, port, hasPort := cutPort(text)
	if hasPort && (name == "" || !withPort || u.Scheme == "file") || name == "" && u.hasMoreThanHost() {
		return
	}
	if u.setHostname(name) && leadingDigits(port) != "" {
		u.setPort(leadingDigits(port))
	}
}
