// Package trace holds the events that describe a run. web/runtime/trace.ts says what each means.
package trace

// Type says what happened.
type Type string

// The types of event.
const (
	Bootstrap    Type = "bootstrap"
	Builtin      Type = "builtin"
	Call         Type = "call"
	Return       Type = "return"
	Request      Type = "request"
	Probe        Type = "probe"
	Field        Type = "field"
	Resolved     Type = "resolved"
	Cache        Type = "cache"
	Wrap         Type = "wrap"
	Loaded       Type = "loaded"
	Evict        Type = "evict"
	Failed       Type = "failed"
	Queue        Type = "queue"
	Run          Type = "run"
	Done         Type = "done"
	Cancel       Type = "cancel"
	Phase        Type = "phase"
	ProcessEvent Type = "process-event"
	Write        Type = "write"
	Exit         Type = "exit"
	Truncated    Type = "truncated"
)

// Position is a place in the program's source, counted from 1.
type Position struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
}

// Event is one step of a run. Each type uses a few of the fields.
type Event struct {
	Type    Type      `json:"type"`
	Time    float64   `json:"time"`
	At      *Position `json:"at,omitempty"`
	Name    string    `json:"name,omitempty"`
	Path    string    `json:"path,omitempty"`
	Outcome string    `json:"outcome,omitempty"`
	Lane    string    `json:"lane,omitempty"`
	Text    string    `json:"text,omitempty"`
	List    []string  `json:"list,omitempty"`
	ID      int       `json:"id,omitempty"`
	Number  int       `json:"number,omitempty"`
}

// DefaultLimit is how many events a run records unless it is given another limit.
const DefaultLimit = 200_000

// Recorder passes a run's events on, up to a limit. A nil Recorder records nothing.
type Recorder struct {
	sink  func(Event)
	limit int
	count int
}

// NewRecorder returns a recorder that calls sink, on the process's goroutine, with each event.
func NewRecorder(limit int, sink func(Event)) *Recorder { return &Recorder{sink: sink, limit: limit} }

// On reports whether it is worth building an event.
func (r *Recorder) On() bool { return r != nil && r.count <= r.limit }

// Add records an event. The first one past the limit is replaced by a notice.
func (r *Recorder) Add(event Event) {
	if !r.On() {
		return
	}
	if r.count++; r.count > r.limit {
		event = Event{Type: Truncated, Time: event.Time, Number: r.limit}
	}
	r.sink(event)
}
