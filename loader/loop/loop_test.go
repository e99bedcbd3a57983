package loop

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"
)

type plainHost struct{}

func (h plainHost) Capture(Phase, string, time.Duration) Scope { return h }
func (plainHost) Entering(Phase)                               {}
func (plainHost) Run(callback func())                          { callback() }
func (plainHost) Finish()                                      {}
func (plainHost) Drop()                                        {}

// run runs a loop on a virtual clock, and returns the names of the callbacks in the order they ran.
func run(t *testing.T, start func(l *Loop, say func(string) func())) string {
	t.Helper()
	var order []string
	l := New(t.Context(), plainHost{}, NewVirtualClock(time.Time{}))
	start(l, func(name string) func() { return func() { order = append(order, name) } })
	l.Run()
	return strings.Join(order, " ")
}

func TestPhasesRunInOrder(t *testing.T) {
	got := run(t, func(l *Loop, say func(string) func()) {
		l.SetTimeout(time.Hour, say("late"))
		l.AfterClose("Close", say("close"))
		l.SetImmediate(say("check"))
		l.SetImmediate(say("cancelled")).Close()
		l.Complete("Read", say("poll"))
		l.SetTimeout(time.Millisecond, say("timer"))
	})
	if want := "timer poll check close late"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestASlowRepeatingTimerLetsTheLoopTurn(t *testing.T) {
	got := run(t, func(l *Loop, say func(string) func()) {
		l.SetTimeout(time.Millisecond, func() {
			l.SetImmediate(say("check"))
			l.SetTimeout(time.Millisecond, say("again"))
			l.Clock.skipTo(time.Second)
		})
	})
	if want := "check again"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestOnlyReferencedResourcesKeepItAlive(t *testing.T) {
	got := run(t, func(l *Loop, say func(string) func()) {
		l.SetTimeout(time.Second, say("before")).SetRef(false)
		l.SetTimeout(2*time.Second, say("last"))
		l.SetTimeout(3*time.Second, say("after")).SetRef(false)
		l.NewHandle("Server").SetRef(false)
		if active := l.Active(); !slices.Equal(active, []string{"Timeout"}) {
			t.Errorf("active: %v", active)
		}
	})
	if want := "before last"; got != want {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestAHandleWakesTheLoopUntilItIsClosed(t *testing.T) {
	got := run(t, func(l *Loop, say func(string) func()) {
		h := l.NewHandle("Socket")
		go func() {
			h.Post(say("data"))
			h.Post(h.Close)
			h.Post(say("too late"))
		}()
	})
	if got != "data" {
		t.Fatalf("got %q", got)
	}
}

func TestAPanicInWorkIsRaisedInTheLoop(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "broken" {
			t.Errorf("recovered %v", cause)
		}
	}()
	l := New(t.Context(), plainHost{}, NewClock())
	l.Work("Read", func() { panic("broken") }, func() { t.Error("the work counted as done") })
	l.Run()
}

func TestEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	l := New(ctx, plainHost{}, NewClock())
	l.SetTimeout(time.Hour, func() { t.Error("the timer fired") })
	go cancel()
	l.Run()
}

func TestPacedTimeDiscountsComputingUntilTheProgramLooks(t *testing.T) {
	c := &Clock{origin: time.Now().Add(-time.Minute)}
	if lag := time.Minute - c.betweenCallbacks(); lag > maxLag {
		t.Errorf("paced time lags by %v", lag)
	}
	if c.paced >= c.pacedAt {
		t.Error("computing counted in full")
	}
	if seen := c.Read(); c.paced < seen {
		t.Errorf("paced time %v is behind the %v that the program saw", c.paced, seen)
	}
}

func TestASlowCallbackDoesNotSwapItsTimers(t *testing.T) {
	var order []string
	l := New(t.Context(), plainHost{}, NewClock())
	l.SetTimeout(200*time.Millisecond, func() { order = append(order, "second") })
	l.Clock.origin = l.Clock.origin.Add(-time.Second) // a second of computing passes
	l.SetTimeout(10*time.Millisecond, func() { order = append(order, "first") })
	if l.Run(); !slices.Equal(order, []string{"first", "second"}) {
		t.Fatalf("got %v", order)
	}
}

func TestNoTimerIsEarly(t *testing.T) {
	l := New(t.Context(), plainHost{}, NewClock())
	for delay := range 20 {
		wait, start := time.Duration(delay+1)*time.Millisecond, time.Now()
		l.SetTimeout(wait, func() {
			if waited := time.Since(start); waited < wait {
				t.Errorf("a timer of %v fired after %v", wait, waited)
			}
		})
	}
	l.Run()
}
