package engine

// UnicodeData answers for \p{...} in regular expressions.
type UnicodeData = interface {
	// PropertyRanges returns the code points up to last that have a property, as inclusive ranges.
	PropertyRanges(property string, last rune) (ranges [][2]rune, known bool)
	// PropertyHasString reports whether text belongs to a property of strings, such as RGI_Emoji.
	PropertyHasString(property, text string) bool
}

// UseUnicodeData sets the source of properties for all runtimes. Under wasm no tables are linked,
// so there it has to be called before any pattern names a property.
var UseUnicodeData = patched[func(data UnicodeData)]("UseUnicodeData")
