package whatwg

import "testing"

func TestParse(t *testing.T) {
	for _, test := range []struct{ input, base, want string }{
		{" ht\ttp://a/\n", "", "http://a/"},
		{"http:relative", "http://a/b/c", "http://a/b/relative"},
		{"https:host", "http://a/b/c", "https://host/"},
		{"//b", "other://a/c", "other://b"},
		{"/x", "file:///C:/a", "file:///C:/x"},
		{"file://localhost/a/..", "", "file:///"},
		{"data:a ?b", "", "data:a%20?b"},
		{"http://0300.0xA8.513/", "", "http://192.168.2.1/"},
		{"http://1.2.3.256/", "", ""},
		{"http://[::1%25zone]/", "", ""},
		{"http://user@/", "", ""},
		{"relative", "mailto:someone", ""},
	} {
		got := ""
		if u := Parse(test.input, Parse(test.base, nil)); u != nil {
			got = u.Href()
		}
		if got != test.want {
			t.Errorf("%q against %q is %q, want %q", test.input, test.base, got, test.want)
		}
	}
}

func TestSet(t *testing.T) {
	for _, test := range []struct{ href, property, value, want string }{
		{"http://a:443/", "protocol", "https:rest", "https://a/"},
		{"http://a/", "protocol", "other", "http://a/"},
		{"http://a:1/", "host", "b/path", "http://b:1/"},
		{"http://a/", "hostname", "b:1", "http://a/"},
		{"http://a/", "port", "81x", "http://a:81/"},
		{"file:///a", "username", "someone", "file:///a"},
		{"other:/a", "pathname", "//b", "other:/.//b"},
		{"http://a/?q#f", "search", "", "http://a/#f"},
	} {
		u := Parse(test.href, nil)
		if u.Set(test.property, test.value); u.Href() != test.want {
			t.Errorf("%s with %s = %q is %s, want %s", test.href, test.property, test.value, u.Href(), test.want)
		}
	}
}
