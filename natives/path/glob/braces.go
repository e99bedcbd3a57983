package glob

import (
	"fmt"
	"strconv"
	"strings"
)

// These bound the work that a short pattern can ask for. Expansions past them are dropped.
const (
	maxExpansions    = 100_000
	maxExpandedBytes = 16 << 20
)

// expandBraces turns "a{b,c}" into "ab" and "ac", and "{1..3}" into "1", "2" and "3".
func expandBraces(pattern string) []string {
	var done []string
	pending, size := []string{pattern}, 0
	for len(pending) > 0 && len(done) < maxExpansions {
		text := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		start, end, options := firstBraces(text)
		if options == nil {
			done = append(done, text)
		}
		for i := len(options) - 1; i >= 0; i-- {
			if size += len(text); size > maxExpandedBytes {
				return done
			}
			pending = append(pending, text[:start]+options[i]+text[end:])
		}
	}
	return done
}

// firstBraces finds the leftmost pair of braces that holds a list or a sequence.
func firstBraces(text string) (start, end int, options []string) {
	var open [][]int // for each unclosed brace, its position and those of its commas
	for i := range len(text) {
		switch last := len(open) - 1; {
		case text[i] == '{':
			open = append(open, []int{i})
		case text[i] == ',' && last >= 0:
			open[last] = append(open[last], i)
		case text[i] == '}' && last >= 0:
			marks := append(open[last], i)
			open = open[:last]
			if options != nil && start < marks[0] || strings.HasSuffix(text[:marks[0]], "$") {
				continue
			}
			if found := braceOptions(text, marks); found != nil {
				start, end, options = marks[0], i+1, found
			}
		}
	}
	return start, end, options
}

func braceOptions(text string, marks []int) (options []string) {
	for i, mark := range marks[1:] {
		options = append(options, text[marks[i]+1:mark])
	}
	if len(options) == 1 {
		return sequence(options[0])
	}
	return options
}

// sequence expands "first..last" or "first..last..step", of integers or letters. It returns nil for anything else.
func sequence(text string) (items []string) {
	parts := strings.SplitN(text, "..", 3)
	if len(parts) < 2 {
		return nil
	}
	step, ok := integer(append(parts, "1")[2])
	if !ok {
		return nil
	}
	step = max(step, -step, 1)
	first, firstOK := integer(parts[0])
	last, lastOK := integer(parts[1])
	format := "%d"
	switch {
	case isLetter(parts[0]) && isLetter(parts[1]):
		first, last, format = int64(parts[0][0]), int64(parts[1][0]), "%c"
	case !firstOK || !lastOK:
		return nil
	case isPadded(parts[0]) || isPadded(parts[1]):
		format = "%0" + strconv.Itoa(max(len(parts[0]), len(parts[1]))) + "d"
	}
	count := min(max(last-first, first-last)/step+1, maxExpansions)
	if last < first {
		step = -step
	}
	for i := range count {
		items = append(items, fmt.Sprintf(format, first+i*step))
	}
	return items
}

func integer(text string) (int64, bool) {
	n, err := strconv.ParseInt(text, 10, 54)
	return n, err == nil && text[0] != '+' && len(text) < 20
}

func isLetter(text string) bool {
	return len(text) == 1 && text[0]|0x20 >= 'a' && text[0]|0x20 <= 'z'
}

func isPadded(number string) bool {
	digits := strings.TrimPrefix(number, "-")
	return len(digits) > 1 && digits[0] == '0'
}
