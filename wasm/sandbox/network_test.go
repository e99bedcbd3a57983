package sandbox_test

import (
	"context"
	"testing"

	"nodeglass/natives/http/wire"
	"nodeglass/wasm/sandbox"
)

func TestAPanicOnTheWayOutFailsOnlyItsRequest(t *testing.T) {
	box := newSandbox(t, sandbox.Options{
		Origins: []string{"http://127.0.0.1:3000"},
		Outside: func(context.Context, *wire.Message) (*wire.Message, error) { panic("broken") },
	}, nil)
	expectRun(t, box, `node -e 'http.get("http://127.0.0.1:3000").on("error", (error) => console.log(error.code))'`, "ECONNRESET\n", 0)
}
