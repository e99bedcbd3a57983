package bridge

import (
	"sync"
	"time"

	"nodeglass/loader/trace"
)

// outbox gathers one sandbox's messages into batches.
type outbox struct {
	post func(batch []byte)

	mu       sync.Mutex
	messages []outgoing
	traces   map[int][]byte // by job: events in JSON, each after a comma
	receipt  outgoing
}

func newOutbox(id int, post func([]byte)) *outbox {
	return &outbox{post: post, traces: map[int][]byte{}, receipt: outgoing{Type: "receipt", ID: id}}
}

func (o *outbox) add(message outgoing) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.messages = append(o.messages, message)
}

// addOutput copies data, and joins it to the output before it if it can.
func (o *outbox) addOutput(stream string, id int, data []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if n := len(o.messages); n == 0 || o.messages[n-1].Type != stream || o.messages[n-1].ID != id {
		o.messages = append(o.messages, outgoing{Type: stream, ID: id})
	}
	last := &o.messages[len(o.messages)-1]
	last.payload = append(last.payload, data...)
}

func (o *outbox) addTrace(id int, event trace.Event) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.traces[id] = event.AppendJSON(append(o.traces[id], ','))
}

// acknowledge counts one more of the page's messages as acted on.
func (o *outbox) acknowledge() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.receipt.Count++
}

func (o *outbox) flush() {
	o.mu.Lock()
	defer o.mu.Unlock()
	var batch []outgoing
	for id, events := range o.traces {
		events[0] = '['
		batch = append(batch, outgoing{Type: "trace", ID: id, payload: append(events, ']')})
	}
	batch = append(batch, o.messages...)
	clear(o.traces)
	o.messages = nil
	o.post(encode(append(batch, o.receipt)))
}

const (
	// A pacer may use one part in this many of the time, and save up this much.
	pacerShare   = 30
	pacerSavings = 2 * time.Millisecond
	// pacerRest is the shortest time that a pacer in debt waits.
	pacerRest = 8 * time.Millisecond
)

// pacer sends news at once while that is cheap, so that a worker which hangs or dies takes little
// with it, and otherwise in batches that grow with their cost.
type pacer struct {
	send func()

	mu      sync.Mutex
	paidOff time.Time // when the time spent sending will have been earned
	waiting bool
}

// request has send called, now or soon.
func (p *pacer) request() {
	p.mu.Lock()
	if p.waiting {
		p.mu.Unlock()
		return
	}
	debt := time.Until(p.paidOff.Add(-pacerSavings * pacerShare))
	p.waiting = debt > 0
	p.mu.Unlock()
	if debt > 0 {
		time.AfterFunc(max(debt, pacerRest), p.run)
	} else {
		p.run()
	}
}

func (p *pacer) run() {
	p.mu.Lock()
	p.waiting = false
	p.mu.Unlock()
	start := time.Now()
	p.send()
	// A browser's clock is coarse, and the page has work to do for each batch too.
	cost := max(time.Since(start), 100*time.Microsecond)

	p.mu.Lock()
	defer p.mu.Unlock()
	if p.paidOff.Before(start) {
		p.paidOff = start
	}
	p.paidOff = p.paidOff.Add(cost * pacerShare)
}
