//go:build !js

package regex

import (
	"regexp"
	"strings"
	"sync"

	"github.com/dlclark/regexp2/v2/syntax"
)

// Outside a browser size does not matter, and there is nobody to borrow from.
func init() { UseUnicodeData(linkedTables{}) }

type linkedTables struct{}

func linkedProperty(property string) (has func(rune) bool) {
	switch property {
	case "RGI_Emoji", "Basic_Emoji":
		presented := linkedProperty("Emoji_Presentation")
		return func(c rune) bool { return presented(c) && !isRegionalIndicator(c) }
	}
	if isPropertyOfStrings(property) {
		return func(rune) bool { return false }
	}
	tree, err := syntax.Parse(`\p{`+property+`}`, syntax.ParseOptions{RegexOptions: syntax.ECMAScript | syntax.Unicode})
	if err != nil {
		return nil
	}
	leaf := tree.Root
	for len(leaf.Children) > 0 {
		leaf = leaf.Children[0]
	}
	if leaf.Set != nil {
		return leaf.Set.Contains
	}
	return func(c rune) bool { return leaf.T != syntax.NtNothing && (c == leaf.Ch) == (leaf.T == syntax.NtOne) }
}

func isRegionalIndicator(c rune) bool { return 0x1F1E6 <= c && c <= 0x1F1FF }

func (linkedTables) PropertyRanges(property string, last rune) (ranges [][2]rune, known bool) {
	has := linkedProperty(property)
	for c := rune(0); has != nil && c <= last; c++ {
		if !has(c) {
			continue
		}
		if end := len(ranges) - 1; end >= 0 && ranges[end][1] == c-1 {
			ranges[end][1] = c
		} else {
			ranges = append(ranges, charRange{c, c})
		}
	}
	return ranges, has != nil
}

// emojiShapes is the grammar of UTS #51 over the letters of emojiShape. No linked table lists the
// recommended sequences, so every well-formed one counts.
var emojiShapes = sync.OnceValue(func() map[string]*regexp.Regexp {
	const element = `([Pp]|[Tt]v|[pt]m)`
	return map[string]*regexp.Regexp{
		"Basic_Emoji":                 regexp.MustCompile(`^[Tt]v$`),
		"Emoji_Keycap_Sequence":       regexp.MustCompile(`^dvk$`),
		"RGI_Emoji_Flag_Sequence":     regexp.MustCompile(`^rr$`),
		"RGI_Emoji_Modifier_Sequence": regexp.MustCompile(`^[pt]m$`),
		"RGI_Emoji_Tag_Sequence":      regexp.MustCompile(`^Pg+e$`),
		"RGI_Emoji_ZWJ_Sequence":      regexp.MustCompile(`^` + element + `(j` + element + `)+$`),
	}
})

func (linkedTables) PropertyHasString(property, text string) bool {
	shape := strings.Map(emojiShape, text)
	for name, grammar := range emojiShapes() {
		if (property == name || property == "RGI_Emoji") && grammar.MatchString(shape) {
			return true
		}
	}
	return false
}

// emojiShape gives P to an emoji drawn as a picture and T to one drawn as text, in lower case if it takes a skin tone.
func emojiShape(c rune) rune {
	has := func(property string) bool { return linkedProperty(property)(c) }
	if letter, ok := map[rune]rune{0x200D: 'j', 0xFE0F: 'v', 0x20E3: 'k', 0xE007F: 'e'}[c]; ok {
		return letter
	}
	letter := 'T'
	switch {
	case isOneOf(c, "#*0123456789"):
		return 'd'
	case isRegionalIndicator(c):
		return 'r'
	case 0xE0020 <= c && c < 0xE007F:
		return 'g'
	case has("Emoji_Modifier"):
		return 'm'
	case !has("Emoji"):
		return '?'
	case has("Emoji_Presentation"):
		letter = 'P'
	}
	if has("Emoji_Modifier_Base") {
		letter |= 0x20
	}
	return letter
}
