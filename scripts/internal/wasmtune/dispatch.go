package wasmtune

import "slices"

// So that a goroutine can resume anywhere, Go turns each function into a loop around a table of all its blocks, and
// every jump into "set the place's number, go round the loop".

// The locals of a function with Go's convention.
const (
	placeLocal = 0
	stackLocal = 1
)

// The two numbers that every function has.
const (
	entryPlace = 0
	// framePlace is for failed nil checks, where only the size of the frame matters. Like entryPlace it resumes at
	// the start, which is where Go enters runtime.goexit with it.
	framePlace = 1
)

const placeBits = 16

// places renumbers the places in a function that the runtime may come to know. An address is function | place.
type places struct {
	function int64
	// deferReturn is where the function goes on after a recovered panic, or 0.
	deferReturn int64
	// old has, by its new number, the number that Go gave each place.
	old []int64
}

// A dispatch is a function's table.
type dispatch struct {
	*places
	// loop is around the table, if anything jumps, and exit is around both, if anything calls.
	loop, exit *label
	// oldTargets and targets have the block that is left for each number. A nil in targets is the start.
	oldTargets, targets []*label
	// blocks are those that are open at the table, the outermost first.
	blocks []*label
}

// takeDispatch takes the opening of a function away, up to and including its table.
func (f *function) takeDispatch(places *places) *dispatch {
	d := &dispatch{places: places, targets: []*label{entryPlace: nil, framePlace: nil}}
	places.old = []int64{entryPlace: entryPlace, framePlace: entryPlace}
	f.code = f.code[len(reloadStackPointer):]
	if endsWith(f.code, plain(opUnreachable), plain(opEnd), with(opI32Const, 1), plain(opEnd)) {
		last := len(f.code) - 1
		d.exit = f.code[0].label
		f.code = append(f.code[1:last-2], f.code[last])
	}
	count := slices.IndexFunc(f.code, func(each instruction) bool { return each.op != opBlock && each.op != opLoop })
	if !startsWith(f.code[count:], with(opLocalGet, placeLocal), plain(opBrTable)) {
		return d
	}
	for _, each := range f.code[:count] {
		if each.op == opLoop {
			d.loop = each.label
		} else {
			d.blocks = append(d.blocks, each.label)
		}
	}
	d.oldTargets = f.code[count+1].rare.targets
	f.code = slices.DeleteFunc(f.code[count+2:], func(each instruction) bool { return each.op == opEnd && each.label == d.loop })
	return d
}

func (d *dispatch) oldTarget(place int64) *label {
	if len(d.oldTargets) == 0 {
		return nil
	}
	return d.oldTargets[min(int(place), len(d.oldTargets)-1)]
}

// renumber returns the new number of a place at which a goroutine may resume.
func (d *dispatch) renumber(old int64) int64 {
	if old == entryPlace {
		return entryPlace
	}
	d.old, d.targets = append(d.old, old), append(d.targets, d.oldTarget(old))
	return int64(len(d.old) - 1)
}

// keepDeferReturn numbers the place where a recovered panic goes on, and the next, at which the collector looks.
func (d *dispatch) keepDeferReturn() {
	if old := d.deferReturn; old != 0 {
		d.deferReturn = d.renumber(old)
		d.renumber(old + 1)
	}
}
