package sandbox

import (
	_ "embed"
	"encoding/json"
	"fmt"
)

// Limits bound what a sandbox may use. web/runtime/types.ts says what each means.
type Limits struct {
	Memory      int64 `json:"memory"`
	FileBytes   int64 `json:"fileBytes"`
	FileCount   int   `json:"fileCount"`
	Output      int64 `json:"output"`
	Processes   int   `json:"processes"`
	TraceEvents int   `json:"traceEvents"`

	PackageBytes int64 `json:"packageBytes"`
	PackageFiles int   `json:"packageFiles"`
}

// The page reads this file too.
//
//go:embed limits.json
var defaultLimits []byte

// DefaultLimits returns the limits that apply unless an embedder chooses others.
func DefaultLimits() (limits Limits) {
	if err := json.Unmarshal(defaultLimits, &limits); err != nil {
		panic(err)
	}
	return limits
}

func sizeText(bytes int64) string {
	if bytes%(1<<20) == 0 {
		return fmt.Sprint(bytes>>20, " MiB")
	}
	return fmt.Sprint(bytes, " bytes")
}
