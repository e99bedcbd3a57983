package trace

import (
	"encoding/json"
	"math"
	"strconv"
	"strings"
)

// AppendJSON appends the event as JSON, several times faster than json.Marshal: a traced run
// spends most of its extra time here.
func (e *Event) AppendJSON(to []byte) []byte {
	to = append(append(append(to, `{"type":"`...), e.Type...), `","time":`...)
	to = append(strconv.AppendInt(to, int64(math.Round(e.Time*1000)), 10), "e-3"...) // whole microseconds
	if e.At != nil {
		to = appendString(append(to, `,"at":{"file":`...), e.At.File)
		to = append(appendNumberField(appendNumberField(to, "line", e.At.Line), "column", e.At.Column), '}')
	}
	to = appendStringField(to, "name", e.Name)
	to = appendStringField(to, "path", e.Path)
	to = appendStringField(to, "outcome", e.Outcome)
	to = appendStringField(to, "lane", e.Lane)
	to = appendStringField(to, "text", e.Text)
	if len(e.List) > 0 {
		to = append(appendKey(to, "list"), '[')
		for _, item := range e.List {
			to = append(appendString(to, item), ',')
		}
		to[len(to)-1] = ']'
	}
	return append(appendNumberField(appendNumberField(to, "id", e.ID), "number", e.Number), '}')
}

func appendKey(to []byte, key string) []byte {
	return append(append(append(to, ',', '"'), key...), '"', ':')
}

func appendNumberField(to []byte, key string, n int) []byte {
	if n == 0 {
		return to
	}
	return strconv.AppendInt(appendKey(to, key), int64(n), 10)
}

func appendStringField(to []byte, key, text string) []byte {
	if text == "" {
		return to
	}
	return appendString(appendKey(to, key), text)
}

func appendString(to []byte, text string) []byte {
	// Most output is one plain line.
	line, endsLine := strings.CutSuffix(text, "\n")
	for i := range len(line) {
		if c := line[i]; c < ' ' || c > '~' || c == '"' || c == '\\' {
			quoted, _ := json.Marshal(text) // a string cannot fail
			return append(to, quoted...)
		}
	}
	if to = append(append(to, '"'), line...); endsLine {
		to = append(to, `\n`...)
	}
	return append(to, '"')
}
