// Package bridge serves a sandbox to the page. It only takes and gives bytes, so it runs anywhere.
// web/runtime/protocol.ts describes the messages.
package bridge

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"maps"
	"slices"

	"nodeglass/vfs"
	"nodeglass/wasm/sandbox"
)

// incoming is any message from the page. Each type uses a few of the fields.
type incoming struct {
	Type    string
	ID      int
	payload []byte

	Settings *settings
	Entries  []entry

	Op, Path, Target string
	Mode             int
	Recursive, Force bool

	Command  string
	Env      variables
	Trace    bool
	Terminal *terminalState
	Signal   string
	Bytes    int

	Request *httpHead
	Body    int
	Value   *httpHead
	Error   *failure
}

// outgoing is any message to the page.
type outgoing struct {
	Type    string    `json:"type"`
	ID      int       `json:"id,omitempty"`
	Count   int       `json:"count,omitempty"`
	Code    int       `json:"code,omitempty"`
	Cwd     string    `json:"cwd,omitempty"`
	Origin  string    `json:"origin,omitempty"`
	Entries []entry   `json:"entries,omitempty"`
	Ports   []int     `json:"ports,omitempty"`
	Value   any       `json:"value,omitempty"`
	Error   *failure  `json:"error,omitempty"`
	Op      string    `json:"op,omitempty"`
	Request *httpHead `json:"request,omitempty"`
	ForNpm  bool      `json:"forNpm,omitempty"`
	Body    int       `json:"body,omitempty"`
	// The payload is these two, end to end.
	payload  []byte
	contents []string
}

type settings struct {
	Env           variables
	Network       []string
	Registry      string
	Limits        sandbox.Limits
	Deterministic bool
}

type terminalState struct {
	ID, Columns, Rows int
	Env               variables
	Cwd               string
}

type variables map[string]string

func (v variables) list() (env []string) {
	for _, name := range slices.Sorted(maps.Keys(v)) {
		env = append(env, name+"="+v[name])
	}
	return env
}

// httpHead is the head of a request or of a response.
type httpHead struct {
	Method     string      `json:"method,omitempty"`
	URL        string      `json:"url,omitempty"`
	Status     int         `json:"status,omitempty"`
	StatusText string      `json:"statusText"`
	Headers    [][2]string `json:"headers"`
}

type failure struct {
	Message string `json:"message"`
	Code    string `json:"code,omitempty"`
}

func (f *failure) Error() string { return f.Message }

// failureOf words an error as Node would: `ENOENT: no such file or directory, readFile 'a'`.
func failureOf(err error, during string) *failure {
	if errno, ok := errors.AsType[vfs.Errno](err); ok {
		return &failure{errno.Code() + ": " + err.Error() + ", " + during, errno.Code()}
	}
	return &failure{Message: err.Error()}
}

// decode parses a batch from the page, which is trusted to be well formed.
func decode(batch []byte) (messages []*incoming) {
	next := func() []byte {
		end := 4 + int(binary.LittleEndian.Uint32(batch))
		part := batch[4:end:end]
		batch = batch[end:]
		return part
	}
	for len(batch) > 0 {
		message := new(incoming)
		// An embedder's argument of the wrong type fails that call alone.
		if err := json.Unmarshal(next(), message); err != nil {
			message.Op, message.Error = "", &failure{"Invalid argument: " + err.Error(), "ERR_INVALID_ARG_TYPE"}
		}
		message.payload = next()
		messages = append(messages, message)
	}
	return messages
}

func encode(messages []outgoing) []byte {
	const lengthSize = 4
	heads, payloadSizes, total := make([][]byte, len(messages)), make([]int, len(messages)), 0
	for i, message := range messages {
		heads[i], payloadSizes[i] = mustMarshal(message), len(message.payload)
		for _, content := range message.contents {
			payloadSizes[i] += len(content)
		}
		total += 2*lengthSize + len(heads[i]) + payloadSizes[i]
	}
	batch := make([]byte, 0, total)
	for i, message := range messages {
		batch = append(binary.LittleEndian.AppendUint32(batch, uint32(len(heads[i]))), heads[i]...)
		batch = append(binary.LittleEndian.AppendUint32(batch, uint32(payloadSizes[i])), message.payload...)
		for _, content := range message.contents {
			batch = append(batch, content...)
		}
	}
	return batch
}

func mustMarshal(value any) []byte {
	text, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return text
}
