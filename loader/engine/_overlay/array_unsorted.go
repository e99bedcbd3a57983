package goja

import "slices"

// A sparse array keeps its items in order. A plain value that would move many of them waits in a map instead, until
// something needs the order. Each that waits comes before the last item.

// mostItemsMoved is about what costs as much as a map.
const mostItemsMoved = 128

// insert adds a value that belongs at a position of the items.
func (a *sparseArrayObject) insert(position int, index uint32, value Value) {
	switch {
	case len(a.items)-position <= mostItemsMoved:
		a.items = slices.Insert(a.items, position, sparseArrayItem{index, value})
	case a.unsorted == nil:
		a.unsorted = map[uint32]Value{index: value}
	default:
		a.unsorted[index] = value
	}
}

func (a *sparseArrayObject) sortItems() {
	if a.unsorted == nil {
		return
	}
	waiting := make([]sparseArrayItem, 0, len(a.unsorted))
	for index, value := range a.unsorted {
		waiting = append(waiting, sparseArrayItem{index, value})
	}
	slices.SortFunc(waiting, func(x, y sparseArrayItem) int { return int(int64(x.idx) - int64(y.idx)) })
	old := len(a.items) - 1
	a.items, a.unsorted = append(a.items, waiting...), nil
	for to := len(a.items) - 1; len(waiting) > 0; to-- {
		if last := len(waiting) - 1; old < 0 || waiting[last].idx > a.items[old].idx {
			a.items[to], waiting = waiting[last], waiting[:last]
		} else {
			a.items[to] = a.items[old]
			old--
		}
	}
}
