package regex

import (
	"slices"
	"sync"
	"unicode"
)

// UnicodeData answers for \p{...}. The tables are large, so the embedder may lend them.
type UnicodeData = interface {
	// PropertyRanges returns the code points up to last that have a property, in order.
	PropertyRanges(property string, last rune) (ranges [][2]rune, known bool)
	// PropertyHasString reports whether text belongs to a property of strings.
	PropertyHasString(property, text string) bool
}

// longestSequence is the most code points in a member of a property of strings.
const longestSequence = 10

const maxRememberedSequences = 1 << 14

type propertyKey struct {
	property string
	last     rune
}

var properties struct {
	sync.Mutex
	data      UnicodeData
	chars     map[propertyKey]charSet
	sequences map[[2]string]bool
}

// UseUnicodeData replaces the source of properties for the whole program.
func UseUnicodeData(data UnicodeData) {
	properties.Lock()
	defer properties.Unlock()
	properties.data, properties.chars, properties.sequences = data, map[propertyKey]charSet{}, map[[2]string]bool{}
}

func isPropertyOfStrings(property string) bool {
	switch property {
	case "RGI_Emoji", "Basic_Emoji", "Emoji_Keycap_Sequence", "RGI_Emoji_Flag_Sequence",
		"RGI_Emoji_Modifier_Sequence", "RGI_Emoji_Tag_Sequence", "RGI_Emoji_ZWJ_Sequence":
		return true
	}
	return false
}

func propertyChars(property string, last rune) (chars charSet, known bool) {
	properties.Lock()
	defer properties.Unlock()
	if properties.data == nil {
		panic(Error("Unicode properties are not available on this host"))
	}
	key := propertyKey{property, last}
	if chars, known = properties.chars[key]; !known {
		if chars, known = properties.data.PropertyRanges(property, last); known {
			chars = normalized(chars)
			properties.chars[key] = chars
		}
	}
	return chars, known
}

// emojiGlue holds what can come second in an emoji: the joiner, the variation selector, regional
// indicators, skin tones and tags.
var emojiGlue = charSet{{0x200D, 0x200D}, {0xFE0F, 0xFE0F}, {0x1F1E6, 0x1F1FF}, {0x1F3FB, 0x1F3FF}, {0xE0020, 0xE007F}}

func propertyHasSequence(property string, text []rune) bool {
	if len(text) < 2 || !emojiGlue.contains(text[1]) || slices.Min(text[1:]) <= unicode.MaxASCII {
		return false
	}
	properties.Lock()
	defer properties.Unlock()
	key := [2]string{property, string(text)}
	has, remembered := properties.sequences[key]
	if !remembered {
		if len(properties.sequences) >= maxRememberedSequences {
			clear(properties.sequences)
		}
		has = properties.data.PropertyHasString(property, key[1])
		properties.sequences[key] = has
	}
	return has
}
