package loop

import (
	"runtime"
	"time"
)

const (
	// slowdown is roughly how many times longer goja takes than V8 over the same code.
	slowdown = 20
	// maxLag bounds how late a timer can be in a loop that is never idle.
	maxLag = 100 * time.Millisecond
	// virtualStep is what a look at a virtual clock costs, so that a busy wait ends.
	virtualStep = 10 * time.Microsecond
)

// Clock keeps two times, both counted from the start of the process.
//
// Real time is what the program sees, and no timer fires before it is due in real time. Paced
// time decides the order of callbacks: it is the time that Node would have reached, because it
// counts computing at V8's speed and waiting in full. Without it, a slow require between two
// setTimeout calls would swap them. It catches up whenever the program looks at the clock, so the
// order never contradicts what the program has seen.
//
// A virtual clock has one time, which passes only while the loop waits for a timer.
type Clock struct {
	origin  time.Time
	virtual bool
	paced   time.Duration
	pacedAt time.Duration // the real time when paced was last moved on
}

// NewClock returns a clock that starts now.
func NewClock() *Clock { return &Clock{origin: time.Now()} }

// NewVirtualClock returns a clock that starts at origin and gives the same readings on every run.
func NewVirtualClock(origin time.Time) *Clock { return &Clock{origin: origin, virtual: true} }

// Origin is when the process started.
func (c *Clock) Origin() time.Time { return c.origin }

// Read shows the program how long it has run.
func (c *Clock) Read() time.Duration {
	if c.virtual {
		c.paced += virtualStep
		return c.paced
	}
	c.pacedAt = c.Elapsed()
	c.paced = max(c.paced, c.pacedAt)
	return c.pacedAt
}

// Now shows the program the date and time.
func (c *Clock) Now() time.Time { return c.origin.Add(c.Read()) }

// Elapsed is the real time, for readers other than the program.
func (c *Clock) Elapsed() time.Duration {
	if c.virtual {
		return c.paced
	}
	return time.Since(c.origin)
}

// afterComputing returns the paced time, given that the process has computed since the last call.
func (c *Clock) afterComputing() time.Duration { return c.advance(slowdown) }

// afterWaiting moves the paced time on, given that the process has waited since the last call.
func (c *Clock) afterWaiting() { c.advance(1) }

// betweenCallbacks is afterComputing with the lag bounded. Within a callback it is not, so that
// the timers which one callback sets keep their order however slow it is.
func (c *Clock) betweenCallbacks() time.Duration {
	c.afterComputing()
	c.skipTo(c.pacedAt - maxLag)
	return c.paced
}

func (c *Clock) advance(divisor time.Duration) time.Duration {
	if !c.virtual {
		now := c.Elapsed()
		c.paced, c.pacedAt = c.paced+(now-c.pacedAt)/divisor, now
	}
	return c.paced
}

func (c *Clock) skipTo(paced time.Duration) { c.paced = max(c.paced, paced) }

// reaches reports whether a real time has come. It spins through the millisecond or so by which
// rounding can make a timer early, as a sleep would last far longer in a browser.
func (c *Clock) reaches(real time.Duration) bool {
	if c.virtual {
		return true
	}
	for c.Elapsed() < real {
		if real-c.Elapsed() > 2*time.Millisecond {
			return false
		}
		runtime.Gosched()
	}
	return true
}
