package npm

import (
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	eraseLine      = "\r\x1b[K"
	redrawInterval = 50 * time.Millisecond
)

// progress is a line that counts finished downloads. It is safe for concurrent use.
type progress struct {
	mu          sync.Mutex
	out         io.Writer // nil while no line is shown
	label       string
	done, total int
	drawn       time.Time
}

func (s *session) showProgress(label string) {
	s.progress.end()
	s.progress.mu.Lock()
	defer s.progress.mu.Unlock()
	s.progress.label, s.progress.done, s.progress.total = label, 0, 0
	if s.Terminal && !s.flags["silent"] {
		s.progress.out = s.Stderr
	}
}

func (p *progress) add(done, total int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done, p.total = p.done+done, p.total+total
	if p.out != nil && time.Since(p.drawn) >= redrawInterval {
		p.drawn = time.Now()
		fmt.Fprintf(p.out, "%s%s %d/%d", eraseLine, p.label, p.done, p.total)
	}
}

func (p *progress) end() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.out != nil && !p.drawn.IsZero() {
		fmt.Fprint(p.out, eraseLine)
	}
	p.out, p.drawn = nil, time.Time{}
}
