package regex

import (
	"slices"
	"unicode"
)

// classValue is a worked-out class.
type classValue struct {
	chars   charSet
	strings [][]rune
	// hasSequence tests for the members of properties of strings, which are too many to list. It may be nil.
	hasSequence func([]rune) bool
}

func (v classValue) hasString(text []rune) bool {
	return slices.ContainsFunc(v.strings, func(s []rune) bool { return slices.Equal(s, text) }) ||
		v.hasSequence != nil && v.hasSequence(text)
}

// combine keeps the strings for which keep holds, given whether each side has them.
func (v classValue) combine(other classValue, chars charSet, keep func(left, right bool) bool) classValue {
	has := func(text []rune) bool { return keep(v.hasString(text), other.hasString(text)) }
	result := classValue{chars: chars}
	for _, text := range slices.Concat(v.strings, other.strings) {
		if has(text) {
			result.strings = append(result.strings, text)
		}
	}
	if v.hasSequence != nil || other.hasSequence != nil {
		result.hasSequence = has
	}
	return result
}

func (c *compiler) evaluate(class *classNode, flags Flags) classValue {
	c.descend()
	value := c.ownMembers(class, flags)
	for i, operand := range class.operands {
		other := c.evaluate(operand, flags)
		switch {
		case class.operator == 0 || i == 0:
			value = value.combine(other, normalized(slices.Concat(value.chars, other.chars)), func(a, b bool) bool { return a || b })
		case class.operator == '&':
			value = value.combine(other, value.chars.intersect(other.chars), func(a, b bool) bool { return a && b })
		default:
			value = value.combine(other, value.chars.intersect(other.chars.complement()), func(a, b bool) bool { return a && !b })
		}
	}
	if class.negated && !negatesBeforeFolding(class, flags) {
		value.chars = value.chars.complement()
	}
	c.depth.Depth--
	return value
}

// negatesBeforeFolding holds for \P under the flag u, so that /\P{Lu}/iu matches "A".
func negatesBeforeFolding(class *classNode, flags Flags) bool {
	return class.negated && class.property != "" && flags.Has(Unicode)
}

func (c *compiler) ownMembers(class *classNode, flags Flags) (value classValue) {
	if class.property == "" {
		value.chars = normalized(slices.Clone(class.chars))
	} else if c.asciiOnly {
		value.chars, _ = propertyChars(class.property, lastFoldingToASCII)
	} else {
		value.chars, _ = propertyChars(class.property, unicode.MaxRune)
		if class.mayHoldStrings {
			value.hasSequence = func(text []rune) bool { return propertyHasSequence(class.property, text) }
		}
	}
	if negatesBeforeFolding(class, flags) {
		value.chars = value.chars.complement()
	}
	value.chars = c.fold(value.chars, flags)
	for _, text := range class.strings {
		if flags.Has(IgnoreCase) {
			for i, char := range text {
				text[i] = canonical(char, flags)
			}
		}
		value.strings = append(value.strings, text)
	}
	return value
}

func (c *compiler) fold(chars charSet, flags Flags) charSet {
	if !flags.Has(IgnoreCase) {
		return chars
	}
	if c.asciiOnly {
		chars = chars.intersect(foldingToASCII)
	}
	return chars.withOtherCases(flags)
}
