//go:build !js

package zlib

import (
	"context"

	"nodeglass/natives/zlib/codec"
	"nodeglass/natives/zlib/extra"
)

// Outside the browser there is no download to keep small.
func init() {
	OpenExtra = func(_ context.Context, request codec.Request) (codec.Stream, error) { return extra.Open(request), nil }
}
