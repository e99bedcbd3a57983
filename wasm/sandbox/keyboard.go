package sandbox

import (
	"bytes"
	"sync"
	"unicode/utf8"

	"nodeglass/loader"
	"nodeglass/natives/util/ansi"
)

// The keys that a terminal acts on itself, unless it is raw.
const (
	keyInterrupt = 'C' - '@'
	keyEnd       = 'D' - '@'
	keyEraseLine = 'U' - '@'
	keyEraseWord = 'W' - '@'
	keyQuit      = '\\' - '@'
	keyDelete    = 0x7f
)

// keyboard is a terminal's line discipline: it turns keystrokes into lines, echo and signals.
type keyboard struct {
	input  input
	echo   func(text []byte)
	signal func(loader.Signal)

	mu     sync.Mutex
	raw    bool
	line   []byte
	echoed []byte // not yet passed to echo
}

func (k *keyboard) reset() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.raw, k.line = false, nil
	k.input.reset()
}

func (k *keyboard) setRaw(raw bool) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.raw = raw
	if raw && len(k.line) > 0 {
		k.submit()
	}
}

func (k *keyboard) press(keys []byte) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.raw {
		if len(keys) > 0 {
			k.input.push(bytes.Clone(keys))
		}
		return
	}
	for _, key := range keys {
		k.cook(key)
	}
	k.flushEcho()
}

func (k *keyboard) cook(key byte) {
	switch key {
	case keyInterrupt:
		k.interrupt(key, loader.SIGINT)
	case keyQuit:
		k.interrupt(key, loader.SignalNamed("SIGQUIT"))
	case keyEnd:
		k.submit()
	case '\r', '\n':
		k.insert('\n')
		k.submit()
	case keyDelete, '\b':
		_, size := utf8.DecodeLastRune(k.line)
		k.eraseFrom(len(k.line) - size)
	case keyEraseWord:
		k.eraseFrom(bytes.LastIndexByte(bytes.TrimRight(k.line, " "), ' ') + 1)
	case keyEraseLine:
		k.eraseFrom(0)
	default:
		k.insert(key)
	}
}

func isControl(key rune) bool { return key < ' ' && key != '\n' && key != '\t' }

func (k *keyboard) insert(key byte) {
	k.line = append(k.line, key)
	if isControl(rune(key)) {
		k.echoed = append(k.echoed, '^', key+'@')
	} else {
		k.echoed = append(k.echoed, key)
	}
}

func (k *keyboard) eraseFrom(start int) {
	for _, character := range string(k.line[start:]) {
		columns := ansi.PlainWidth(string(character))
		if isControl(character) {
			columns = len("^C")
		}
		k.echoed = append(k.echoed, bytes.Repeat([]byte("\b \b"), columns)...)
	}
	k.line = k.line[:start]
}

// submit hands the line to the reader. An empty one reads as the end of the file.
func (k *keyboard) submit() {
	k.flushEcho()
	k.input.push(k.line)
	k.line = nil
}

func (k *keyboard) interrupt(key byte, signal loader.Signal) {
	k.insert(key)
	k.line = nil
	k.flushEcho()
	k.signal(signal)
}

func (k *keyboard) flushEcho() {
	if len(k.echoed) > 0 {
		k.echo(k.echoed)
		k.echoed = nil
	}
}
