package trace

import (
	"encoding/json"
	"reflect"
	"testing"
)

func TestAppendJSONReadsBackAsTheSameEvent(t *testing.T) {
	for _, event := range []Event{
		{Type: Exit},
		{Type: Exit, Time: 0.001, Text: "a line\n", Name: "\n", Path: "two\n\n"},
		{
			Type: Wrap, Time: 1234.567, At: &Position{`/app/"名".js`, 3, 4}, Name: "a\\b", Path: "</script>", Outcome: "hit",
			Lane: "poll", Text: "one\ntwo\x00", List: []string{"", "é"}, ID: 7, Number: -1,
		},
	} {
		var got Event
		if err := json.Unmarshal(event.AppendJSON(nil), &got); err != nil || !reflect.DeepEqual(got, event) {
			t.Errorf("%s reads back as %+v, error %v", event.AppendJSON(nil), got, err)
		}
	}
}
