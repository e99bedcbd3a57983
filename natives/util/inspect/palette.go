package inspect

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

var (
	hues = []string{"black", "red", "green", "yellow", "blue", "magenta", "cyan", "white"}

	effects = []struct {
		name    string
		on, off int
	}{
		{"reset", 0, 0}, {"bold", 1, 22}, {"dim", 2, 22}, {"italic", 3, 23}, {"underline", 4, 24}, {"blink", 5, 25},
		{"inverse", 7, 27}, {"hidden", 8, 28}, {"strikethrough", 9, 29}, {"doubleunderline", 21, 24},
	}

	colorAliases = [][2]string{
		{"grey", "gray"}, {"blackBright", "gray"}, {"bgGrey", "bgGray"}, {"bgBlackBright", "bgGray"}, {"faint", "dim"},
		{"crossedout", "strikethrough"}, {"strikeThrough", "strikethrough"}, {"crossedOut", "strikethrough"},
		{"conceal", "hidden"}, {"swapColors", "inverse"}, {"swapcolors", "inverse"}, {"doubleUnderline", "doubleunderline"},
	}
)

func (in *Inspector) newColors() *goja.Object {
	colors := in.CreateObject(nil)
	add := func(name string, on, off int) {
		in.Set(colors, name, in.Array(engine.Integer(on), engine.Integer(off)))
	}
	addHues := func(names []string, first int) {
		for i, name := range names {
			add(name, first+i, 39)
		}
		for i, name := range names {
			add("bg"+strings.ToUpper(name[:1])+name[1:], first+10+i, 49)
		}
	}
	for _, effect := range effects {
		add(effect.name, effect.on, effect.off)
	}
	addHues(hues, 30)
	add("framed", 51, 54)
	add("overlined", 53, 55)
	bright := []string{"gray"}
	for _, hue := range hues[1:] {
		bright = append(bright, hue+"Bright")
	}
	addHues(bright, 90)
	for _, alias := range colorAliases {
		in.Accessor(colors, alias[0], realm.Configurable,
			func(this goja.Value) goja.Value { return realm.Get(this, alias[1]) },
			func(this, v goja.Value) { in.Set(this.ToObject(in.Runtime), alias[1], v) })
	}
	return colors
}

func (in *Inspector) newStyles() *goja.Object {
	return in.Assign(in.CreateObject(nil), "special", "cyan", "number", "yellow", "bigint", "yellow", "boolean", "yellow",
		"undefined", "grey", "null", "bold", "string", "green", "symbol", "green", "date", "magenta", "regexp", "red",
		"module", "underline")
}

// colorize reads the tables each time, since the program may change them.
func (in *Inspector) colorize(text, style string) string {
	name := realm.Get(realm.Get(in.Function(), "styles"), style)
	if goja.IsUndefined(name) {
		return text
	}
	codes := realm.Get(realm.Get(in.function, "colors"), name.String())
	if goja.IsUndefined(codes) {
		return text
	}
	return "\x1b[" + realm.Get(codes, "0").String() + "m" + text + "\x1b[" + realm.Get(codes, "1").String() + "m"
}

func (p *printer) styled() bool { return p.colors || p.options.values[stylize] != nil }

// paint gives text one of the styles of inspect.styles.
func (p *printer) paint(text, style string) string {
	switch {
	case p.colors:
		return p.colorize(text, style)
	case p.styled():
		return engine.Text(p.Call(p.options.values[stylize], realm.Undefined, engine.FromText(text), p.String(style)))
	}
	return text
}

func (p *printer) special(text string) string { return p.paint(text, "special") }

// faint is for remarks such as "<3 empty items>".
func (p *printer) faint(text string) string { return p.paint(text, "undefined") }
