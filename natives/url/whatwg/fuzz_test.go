package whatwg

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzParse(f *testing.F) {
	f.Add("https://u:p@bücher.example:8080/a/../%2e/b c?q='#f`", "", "x:1")
	f.Add("..\\C|/x", "file://host/D:/a", "[::ffff:1.2.3.4]")
	f.Add("//0x7f.1", "ws://xn--nxa/", "//a/./b")
	f.Add("#x", "blob:http://[1::2]/ ", "?%")
	f.Fuzz(func(t *testing.T, input, base, value string) {
		if !utf8.ValidString(input) || !utf8.ValidString(base) || !utf8.ValidString(value) {
			return
		}
		ToUnicode(ToASCII(value))
		u := Parse(input, Parse(base, nil))
		if u == nil {
			return
		}
		u.Origin()
		if again := Parse(u.Href(), nil); again == nil || again.Href() != u.Href() {
			t.Errorf("%s reads back as %+v", u.Href(), again)
		}
		for property := range strings.FieldsSeq("protocol username password host hostname port pathname search hash") {
			changed := *u
			if changed.Set(property, value); Parse(changed.Href(), nil) == nil {
				t.Errorf("setting the %s of %s gives %s, which is no URL", property, u.Href(), changed.Href())
			}
		}
	})
}
