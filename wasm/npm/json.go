package npm

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// object is decoded JSON. Its accessors take a field of the wrong type for an absent one, as npm does.
type object map[string]any

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

func (o object) isTrue(key string) bool { return o[key] == true }

func (o object) child(key string) object {
	child, _ := o[key].(map[string]any)
	return child
}

// list returns an array's strings, or a lone string.
func (o object) list(key string) (texts []string) {
	items, isArray := o[key].([]any)
	if !isArray {
		items = []any{o[key]}
	}
	for _, item := range items {
		if text, ok := item.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}

// keep sets a field, unless the value is empty.
func (o object) keep(key string, value any) {
	var isEmpty bool
	switch value := value.(type) {
	case map[string]any:
		isEmpty = len(value) == 0
	case []any:
		isEmpty = len(value) == 0
	default:
		isEmpty = value == nil || value == false || value == ""
	}
	if !isEmpty {
		o[key] = value
	}
}

func sortedKeys[V any](m map[string]V) []string { return slices.SortedFunc(maps.Keys(m), compareNames) }

// compareNames is the English collation in which npm sorts names, as far as they can be spelled.
func compareNames(a, b string) int {
	const punctuation = "_-.@*/~"
	weight := func(c byte) int {
		if i := strings.IndexByte(punctuation, c); i >= 0 {
			return i - len(punctuation)
		}
		return int(c | 0x20)
	}
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] && weight(a[i]) != weight(b[i]) {
			return cmp.Compare(weight(a[i]), weight(b[i]))
		}
	}
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(b, a))
}

// members is a JSON object that keeps its order, and the exact text of its values.
type members []member

type member struct {
	key   string
	value json.RawMessage
}

// parseMembers takes valid JSON. Anything but an object has no members.
func parseMembers(data []byte) (all members) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if first, _ := decoder.Token(); first != json.Delim('{') {
		return nil
	}
	for decoder.More() {
		key, _ := decoder.Token()
		next := member{key: key.(string)}
		_ = decoder.Decode(&next.value)
		all = append(all, next)
	}
	return all
}

func (m members) index(key string) int {
	return slices.IndexFunc(m, func(entry member) bool { return entry.key == key })
}

func (m members) get(key string) json.RawMessage {
	if i := m.index(key); i >= 0 {
		return m[i].value
	}
	return nil
}

func (m *members) set(key string, value any) {
	if i := m.index(key); i >= 0 {
		(*m)[i].value = encode(value)
	} else {
		*m = append(*m, member{key, encode(value)})
	}
}

func (m members) MarshalJSON() ([]byte, error) {
	parts := make([][]byte, len(m))
	for i, entry := range m {
		parts[i] = slices.Concat(encode(entry.key), []byte(":"), entry.value)
	}
	return slices.Concat([]byte("{"), bytes.Join(parts, []byte(",")), []byte("}")), nil
}

func encode(value any) json.RawMessage {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // only strings, booleans and what was decoded from JSON get here
	return bytes.TrimSpace(out.Bytes())
}

// inNpmOrder sorts objects as npm does in the files that it writes: a few keys first, and inner objects last.
func inNpmOrder(value map[string]any) members {
	first := []string{"name", "version", "lockfileVersion", "resolved", "integrity", "requires", "packages", "dependencies"}
	rank := func(key string) (rank int) {
		if _, isObject := value[key].(map[string]any); isObject {
			rank = len(first) + 1
		}
		if i := slices.Index(first, key); i >= 0 {
			return rank + i
		}
		return rank + len(first)
	}
	keys := sortedKeys(value)
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	ordered := make(members, len(keys))
	for i, key := range keys {
		item := value[key]
		if inner, isObject := item.(map[string]any); isObject {
			item = inNpmOrder(inner)
		}
		ordered[i] = member{key, encode(item)}
	}
	return ordered
}
