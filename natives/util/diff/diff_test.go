package diff

import (
	"math/rand/v2"
	"strings"
	"testing"
)

// replay rebuilds both texts from the steps, and counts the edits.
func replay(t *testing.T, actual, expected string) (edits int) {
	t.Helper()
	var gotActual, gotExpected []byte
	for _, step := range Steps(len(actual), len(expected), func(a, e int) bool { return actual[a] == expected[e] }) {
		switch step.Side {
		case Both:
			gotActual, gotExpected = append(gotActual, expected[step.Expected]), append(gotExpected, actual[step.Actual])
		case Actual:
			gotActual, edits = append(gotActual, actual[step.Actual]), edits+1
		case Expected:
			gotExpected, edits = append(gotExpected, expected[step.Expected]), edits+1
		}
	}
	if string(gotActual) != actual || string(gotExpected) != expected {
		t.Fatalf("the steps for %q and %q give %q and %q", actual, expected, gotActual, gotExpected)
	}
	return edits
}

func fewestEdits(a, b string) int {
	switch {
	case a == "" || b == "":
		return len(a) + len(b)
	case a[0] == b[0]:
		return fewestEdits(a[1:], b[1:])
	}
	return 1 + min(fewestEdits(a[1:], b), fewestEdits(a, b[1:]))
}

func TestStepsAreShortest(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	text := func() (s string) {
		for range random.IntN(8) {
			s += string(rune('a' + random.IntN(3)))
		}
		return s
	}
	for range 500 {
		actual, expected := text(), text()
		if got, want := replay(t, actual, expected), fewestEdits(actual, expected); got != want {
			t.Errorf("%q and %q take %d edits, want %d", actual, expected, got, want)
		}
	}
}

func TestStepsGoOnPastTheLimit(t *testing.T) {
	replay(t, strings.Repeat("a", maxEdits)+"same", strings.Repeat("b", maxEdits/2)+"same")
}
