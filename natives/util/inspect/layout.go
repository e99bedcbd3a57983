package inspect

import (
	"math"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/natives/util/ansi"
	"nodeglass/natives/util/wtf8"
)

// The constants of Node's layout.
const (
	lineSlack     = 10 // columns left free on a single line, for the key before it
	shortList     = 6  // so many elements never form columns
	maxColumns    = 15
	separatorSize = len(", ")
	// characterAspect is how much taller than wide a character is. Columns aim at a square.
	characterAspect = 2.5
)

func (p *printer) layOut(shape *outline, parts []string, level int) string {
	if p.dense {
		return p.layOutDensely(shape, parts)
	}
	start := shape.open
	if shape.head != "" {
		start = shape.head + " " + start
	}
	if p.compact >= 1 {
		rows := parts
		if shape.list && len(parts) > shortList {
			rows = p.inColumns(parts, shape.source)
		}
		// Only the innermost levels of the latest branch are put on one line.
		if len(rows) == len(parts) && float64(p.latestLevel-level) < p.compact {
			taken := len(parts) + p.indentation + wtf8.Length(shape.open) + wtf8.Length(shape.head) + lineSlack
			if p.fits(shape, parts, taken) && !slices.ContainsFunc(parts, isMultiline) {
				return start + " " + strings.Join(parts, ", ") + " " + shape.close
			}
		}
		parts = rows
	}
	newline := p.newline()
	return start + newline + "  " + strings.Join(parts, ","+newline+"  ") + newline + shape.close
}

func (p *printer) layOutDensely(shape *outline, parts []string) string {
	start := shape.open
	if shape.head != "" {
		start += " " + shape.head
	}
	if p.fits(shape, parts, 0) {
		return start + " " + strings.Join(parts, ", ") + " " + shape.close
	}
	newline, gap := p.newline()+"  ", " "
	if len(start) > 1 {
		gap = newline
	}
	return start + gap + strings.Join(parts, ","+newline) + " " + shape.close
}

func isMultiline(text string) bool { return strings.IndexByte(text, '\n') >= 0 }

// fits reports whether the parts go on a line of which some columns are taken.
func (p *printer) fits(shape *outline, parts []string, taken int) bool {
	length := taken + len(parts)
	if float64(length+len(parts)) > p.breakLength || isMultiline(shape.head) {
		return false
	}
	for _, part := range parts {
		if p.colors {
			part = ansi.StripColors(part)
		}
		// No character takes more than three bytes a unit, so long text need not be counted.
		if float64(len(part)/3) > p.breakLength {
			return false
		}
		if length += wtf8.Length(part); float64(length) > p.breakLength {
			return false
		}
	}
	return true
}

// inColumns joins short elements into rows. It returns parts itself if they do not suit.
func (p *printer) inColumns(parts []string, source *goja.Object) []string {
	cells, trailer := parts, []string(nil)
	if p.maxArrayLength < float64(len(parts)) { // the last is "... n more items"
		cells, trailer = parts[:len(parts)-1], parts[len(parts)-1:]
	}
	widths := make([]int, len(cells))
	for i, cell := range cells {
		widths[i] = p.width(cell)
	}
	count := p.columnCount(widths, len(parts))
	if count <= 1 {
		return parts
	}
	columnWidths := make([]int, count)
	for i, width := range widths {
		columnWidths[i%count] = max(columnWidths[i%count], width)
	}
	alignRight := isNumeric(source, len(parts))
	var rows []string
	var row []byte
	for i, cell := range cells {
		padding := strings.Repeat(" ", columnWidths[i%count]-widths[i])
		if alignRight {
			row, padding = append(row, padding...), ""
		}
		row = append(row, cell...)
		if i%count == count-1 || i == len(cells)-1 {
			rows, row = append(rows, string(row)), row[:0]
		} else {
			row = append(append(row, ", "...), padding...)
		}
	}
	return append(rows, trailer...)
}

func (p *printer) columnCount(widths []int, partCount int) int {
	widest, total := slices.Max(widths), 0.0
	for _, width := range widths {
		total += float64(width + separatorSize)
	}
	cell, room := float64(widest+separatorSize), p.breakLength-float64(p.indentation)
	// Three must fit side by side, and one long element must not dwarf the rest.
	if !(cell*3 < room) || total/cell <= 5 && widest > 6 {
		return 1
	}
	typical := max(cell-3-math.Sqrt(cell-total/float64(partCount)), 1)
	square := math.Round(math.Sqrt(characterAspect*typical*float64(len(widths))) / typical)
	return int(min(square, room/cell, p.compact*4, maxColumns))
}

func isNumeric(list *goja.Object, count int) bool {
	for i := range count {
		if v := engine.GetKey(list, engine.Integer(i)); !goja.IsNumber(v) && !goja.IsBigInt(v) {
			return false
		}
	}
	return true
}
