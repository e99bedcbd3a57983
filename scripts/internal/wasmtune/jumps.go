package wasmtune

import (
	"cmp"
	"maps"
	"slices"
)

// A browser cannot see through Go's jumps (dispatch.go), so here they become the blocks and loops that they stand for.
// A loop can be entered only at its start. One with other ways in, such as a place at which a goroutine resumes,
// starts with a table of those.

// A piece is code that is entered only at its start, or else a loop.
type piece struct {
	code       []instruction
	next, from []*piece
	// order is its position in Go's code, and places has the numbers that lead to it.
	order  int
	places []int64
	// entry is the block that ends before it.
	entry *label

	// within is the loop that it is directly in. The function itself counts as one.
	within *piece
	// A loop has a body, which starts with its head, and a label that goes round again.
	body  []*piece
	again *label
	// ways has, by number, the pieces of the body that the loop's table leads to.
	ways map[int64]*piece
}

// A flow is the state of rewriting the jumps of one function.
type flow struct {
	pieces  []*piece
	byEntry map[*label]*piece
	// nextPlace is the first number that is not in use.
	nextPlace int64
	out       []instruction
}

// jumpDirectly gives a function its new opening too. Its argument is a place, when the stack pointer is in its
// global, or else is the stack pointer itself, which is larger than any place.
func (f *function) jumpDirectly(d *dispatch) {
	last := len(f.code) - 1
	w := cutIntoPieces(f.code[:last], d)
	roots, whole := w.pieces[:1:1], &piece{}
	for place, target := range d.targets {
		if resumed := w.byEntry[target]; resumed != nil {
			resumed.places, roots = append(resumed.places, int64(place)), append(roots, resumed)
		}
	}
	arrange(whole, roots, nil)
	for _, resumed := range roots {
		w.makeWay(resumed, nil)
	}
	for _, each := range w.pieces {
		for _, next := range each.next {
			if each.within != nil {
				w.makeWay(next, each.commonLoop(next))
			}
		}
	}
	if len(whole.ways) > 0 {
		w.out = slices.Clone(reloadStackPointer)
	}
	w.writeBody(whole)
	f.code = append(w.out, plain(opUnreachable), f.code[last])
}

func cutIntoPieces(code []instruction, d *dispatch) *flow {
	current := &piece{entry: &label{}, code: []instruction{with(opLocalGet, placeLocal), with(opLocalSet, stackLocal)}}
	w := &flow{pieces: []*piece{current}, byEntry: map[*label]*piece{}, nextPlace: int64(len(d.targets))}
	for _, block := range slices.Backward(d.blocks) {
		w.byEntry[block] = &piece{entry: block, order: len(w.pieces)}
		w.pieces = append(w.pieces, w.byEntry[block])
	}
	for _, each := range code {
		if each.op == opBr && each.label == d.loop {
			jump := len(current.code) - 2
			each.label, current.code = d.oldTarget(current.code[jump].value), current.code[:jump]
		}
		next := w.byEntry[each.label]
		if next == nil {
			current.code = append(current.code, each)
			continue
		}
		if each.op != opEnd || len(current.code) == 0 || !current.code[len(current.code)-1].leaves() {
			current.code = append(current.code, branch(max(each.op, opBr), each.label))
			current.next, next.from = append(current.next, next), append(next.from, current)
		}
		if each.op == opEnd {
			current = next
		}
	}
	return w
}

// arrange fills a loop's body with what the roots lead to, in an order in which only jumps to the head of a loop go
// back. It keeps to members, if there are any. This is Kosaraju's way to find strongly connected components.
func arrange(loop *piece, roots []*piece, members map[*piece]bool) {
	var finished []*piece
	isWaiting := map[*piece]bool{}
	var visit func(*piece)
	visit = func(p *piece) {
		if isWaiting[p] || members != nil && !members[p] {
			return
		}
		isWaiting[p] = true
		// The last to be visited comes first, so that Go's order is kept where it can be.
		slices.SortFunc(p.next, func(a, b *piece) int { return b.order - a.order })
		for _, next := range p.next {
			visit(next)
		}
		finished = append(finished, p)
	}
	for _, root := range roots {
		visit(root)
	}

	head := roots[0]
	delete(isWaiting, head)
	head.putIn(loop)
	for _, first := range slices.Backward(finished) {
		cycle := map[*piece]bool{}
		var gather func(*piece)
		gather = func(p *piece) {
			if isWaiting[p] {
				cycle[p], isWaiting[p] = true, false
				for _, from := range p.from {
					gather(from)
				}
			}
		}
		switch gather(first); {
		case len(cycle) == 0:
		case len(cycle) == 1 && !slices.Contains(first.next, first):
			first.putIn(loop)
		default:
			inner := &piece{entry: &label{}, again: &label{isLoop: true}}
			arrange(inner, []*piece{first}, cycle)
			inner.putIn(loop)
		}
	}
}

func (p *piece) putIn(loop *piece) { loop.body, p.within = append(loop.body, p), loop }

// partOf returns what of a loop's body is or holds p, or nil if p is outside it.
func (p *piece) partOf(loop *piece) *piece {
	for p != nil && p.within != loop {
		p = p.within
	}
	return p
}

// commonLoop returns the innermost loop that holds both pieces.
func (p *piece) commonLoop(other *piece) *piece {
	loop := p.within
	for other.partOf(loop) == nil {
		loop = loop.within
	}
	return loop
}

// makeWay enters a piece in the tables of the loops that lie between it and outside.
func (w *flow) makeWay(target, outside *piece) {
	for part := target; part.within != outside; part = part.within {
		loop := part.within
		if loop.body[0] == part {
			continue
		}
		if target.places == nil {
			target.places = []int64{w.nextPlace}
			w.nextPlace++
		}
		if loop.ways == nil {
			loop.ways = map[int64]*piece{}
		}
		for _, place := range target.places {
			loop.ways[place] = part
		}
	}
}

func (w *flow) writeBody(loop *piece) {
	for _, part := range slices.Backward(loop.body) {
		w.out = append(w.out, opening(opBlock, part.entry))
	}
	if len(loop.ways) > 0 {
		w.writeTable(loop)
	}
	for _, part := range loop.body {
		w.out = append(w.out, branch(opEnd, part.entry))
		if part.body == nil {
			w.writePiece(part)
			continue
		}
		w.out = append(w.out, opening(opLoop, part.again))
		w.writeBody(part)
		w.out = append(w.out, branch(opEnd, part.again), plain(opUnreachable))
	}
}

// writeTable sends every number that is not a way in to the head.
func (w *flow) writeTable(loop *piece) {
	places := slices.Sorted(maps.Keys(loop.ways))
	first, table := places[0], &rareOperands{}
	w.out = append(w.out, with(opLocalGet, placeLocal))
	if subtraction := []instruction{with(opI32Const, first), plain(opI32Sub)}; first > int64(len(subtraction))+1 {
		w.out = append(w.out, subtraction...)
	} else {
		first = 0
	}
	for place := first; place <= places[len(places)-1]+1; place++ {
		table.targets = append(table.targets, cmp.Or(loop.ways[place], loop.body[0]).entry)
	}
	w.out = append(w.out, instruction{op: opBrTable, rare: table})
}

func (w *flow) writePiece(p *piece) {
	for _, each := range p.code {
		if target := w.byEntry[each.label]; target != nil {
			loop := p.commonLoop(target)
			part := target.partOf(loop)
			meetsTable := false
			for inner := target.within; inner != loop; inner = inner.within {
				meetsTable = meetsTable || len(inner.ways) > 0
			}
			if each.label = part.entry; part == loop.body[0] {
				each.label, meetsTable = loop.again, len(loop.ways) > 0
			}
			if meetsTable {
				w.out = append(w.out, with(opI32Const, target.place()), with(opLocalSet, placeLocal))
			}
		}
		w.out = append(w.out, each)
	}
}

// place returns a number that leads to a piece. A head needs none of its own.
func (p *piece) place() int64 {
	if p.places == nil {
		return entryPlace
	}
	return p.places[0]
}
