package console

import (
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
	"nodeglass/natives/util/ansi"
	"nodeglass/natives/util/inspect"
)

type column struct {
	heading string
	cells   []string
}

func (c *console) table(call goja.FunctionCall) {
	var chosen []goja.Value
	if properties := call.Argument(1); !goja.IsUndefined(properties) {
		chosen = append([]goja.Value{}, c.WantArray(properties, "properties")...)
	}
	data, ok := call.Argument(0).(*goja.Object)
	if !ok || engine.IsFunction(data) {
		c.log(call.Argument(0))
		return
	}
	switch engine.KindOf(data) {
	case engine.KindMap, engine.KindSet, engine.KindMapIterator, engine.KindSetIterator:
		c.log(engine.FromText(drawTable(c.entryColumns(data))))
	default:
		c.log(engine.FromText(drawTable(c.propertyColumns(data, chosen))))
	}
}

func (c *console) cell(v goja.Value) string {
	depth := 0
	if o, ok := v.(*goja.Object); ok && !engine.IsFunction(o) && !engine.IsArray(o) && engine.KindOf(o) != engine.KindTypedArray && len(o.Keys()) > 2 {
		depth = -1
	}
	return c.Inspector.Inspect(v, c.options(stdout).
		WithFallback(inspect.Depth, engine.Integer(depth)).
		WithFallback(inspect.MaxArrayLength, engine.Integer(3)).
		WithFallback(inspect.BreakLength, goja.PositiveInf()))
}

func (c *console) entryColumns(data *goja.Object) []*column {
	items, pairs := engine.Entries(data)
	index, values := &column{heading: "(iteration index)"}, []*column{{heading: "Values"}}
	if pairs && engine.KindOf(data) != engine.KindSetIterator {
		values = []*column{{heading: "Key"}, values[0]}
	}
	for i, item := range items {
		if i%len(values) == 0 {
			index.cells = append(index.cells, c.cell(engine.Integer(len(index.cells))))
		}
		target := values[i%len(values)]
		target.cells = append(target.cells, c.cell(item))
	}
	return append([]*column{index}, values...)
}

// propertyColumns has a column for each chosen key, or with nil for each key that some row has.
func (c *console) propertyColumns(data *goja.Object, chosen []goja.Value) []*column {
	rows := engine.OwnStringKeys(data, false)
	index := &column{heading: "(index)"}
	var primitives *column
	byKey := map[string]*column{}
	order := c.CreateObject(nil) // columns come in the order of an object's keys: integers first
	for row, rowKey := range rows {
		index.cells = append(index.cells, engine.Text(rowKey))
		v, keys := engine.GetKey(data, rowKey), chosen
		item, isObject := v.(*goja.Object)
		if keys == nil && isObject {
			keys = engine.OwnStringKeys(item, false)
		} else if keys == nil {
			if primitives == nil {
				primitives = &column{"Values", make([]string, len(rows))}
			}
			primitives.cells[row] = c.cell(v)
		}
		for _, key := range keys {
			heading := engine.Text(key)
			if key = engine.FromText(heading); byKey[heading] == nil {
				byKey[heading] = &column{heading, make([]string, len(rows))}
				engine.DefineKey(order, key, realm.Null)
			}
			if isObject && engine.HasOwn(item, key) {
				byKey[heading].cells[row] = c.cell(engine.GetKey(item, key))
			}
		}
	}
	columns := []*column{index}
	for _, key := range engine.OwnStringKeys(order, false) {
		columns = append(columns, byKey[engine.Text(key)])
	}
	if primitives != nil {
		columns = append(columns, primitives)
	}
	return columns
}

func drawTable(columns []*column) string {
	rules := make([]string, len(columns))
	lines := make([]string, len(columns[0].cells)+1)
	for i, column := range columns {
		cells := append([]string{column.heading}, column.cells...)
		widths, widest := make([]int, len(cells)), 0
		for row, cell := range cells {
			widths[row] = ansi.Width(cell)
			widest = max(widest, widths[row])
		}
		rules[i] = strings.Repeat("─", widest+2)
		for row, cell := range cells {
			lines[row] += "│ " + cell + strings.Repeat(" ", widest-widths[row]+1)
		}
	}
	var table strings.Builder
	table.WriteString("┌" + strings.Join(rules, "┬") + "┐\n")
	for row, line := range lines {
		table.WriteString(line + "│\n")
		if row == 0 {
			table.WriteString("├" + strings.Join(rules, "┼") + "┤\n")
		}
	}
	return table.String() + "└" + strings.Join(rules, "┴") + "┘"
}
