// Package diff is Myers' difference algorithm.
package diff

import "slices"

// Side says which list a step's item is in. The numbers are those of util.diff.
type Side int

// The sides.
const (
	Expected Side = -1
	Both     Side = 0
	Actual   Side = 1
)

// Step is one item. Of its two indices, those of its side count.
type Step struct {
	Side             Side
	Actual, Expected int
}

// maxEdits bounds the search, whose memory is quadratic in it. Beyond it, the difference is right
// but may not be the shortest.
const maxEdits = 3000

// frontier holds how far into actual each diagonal gets with some number of edits.
// Entry i has used i items of actual alone, and the other edits for items of expected alone.
type frontier []int32

// fromExpected reports whether entry i of the next frontier is best reached by an item of expected.
func (f frontier) fromExpected(i int) bool { return i == 0 || i < len(f) && f[i-1] < f[i] }

// Steps lines up two lists of the given lengths.
func Steps(actual, expected int, same func(actual, expected int) bool) (steps []Step) {
	for x, y := 0, 0; x < actual || y < expected; {
		part, endX, endY := search(actual-x, expected-y, func(a, e int) bool { return same(x+a, y+e) })
		for _, step := range part {
			steps = append(steps, Step{step.Side, x + step.Actual, y + step.Expected})
		}
		x, y = x+endX, y+endY
	}
	return steps
}

// search returns the steps to the end of both lists, or to the furthest point within maxEdits.
func search(actual, expected int, same func(actual, expected int) bool) (steps []Step, endX, endY int) {
	var history []frontier
	var previous frontier
	for edits := 0; ; edits++ {
		current, best := make(frontier, edits+1), -1
		for i := range current {
			x := 0
			if edits > 0 && previous.fromExpected(i) {
				x = int(previous[i])
			} else if edits > 0 {
				x = int(previous[i-1]) + 1
			}
			y := x - (2*i - edits)
			for x < actual && y < expected && same(x, y) {
				x, y = x+1, y+1
			}
			if current[i] = int32(x); x <= actual && y <= expected && (best < 0 || x+y > endX+endY) {
				best, endX, endY = i, x, y
			}
		}
		if endX == actual && endY == expected || edits == maxEdits {
			return retrace(history, best, endX, endY), endX, endY
		}
		history, previous = append(history, current), current
	}
}

func retrace(history []frontier, i, x, y int) (steps []Step) {
	sharedBackTo := func(start int) {
		for x > start {
			x, y = x-1, y-1
			steps = append(steps, Step{Both, x, y})
		}
	}
	for _, previous := range slices.Backward(history) {
		if previous.fromExpected(i) {
			sharedBackTo(int(previous[i]))
			y--
			steps = append(steps, Step{Expected, x, y})
		} else {
			i--
			sharedBackTo(int(previous[i]) + 1)
			x--
			steps = append(steps, Step{Actual, x, y})
		}
	}
	sharedBackTo(0)
	slices.Reverse(steps)
	return steps
}
