package inspect

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dop251/goja"
)

const (
	minSharedFrames   = 4  // with the cause, for them to be left out
	minRepeatedFrames = 3  // for them to be collapsed
	shortStack        = 10 // so many frames are never collapsed
	longestCycle      = 64 // the longest run of frames that is looked for again
)

func (p *printer) tidyFrames(err *goja.Object, frames []string) []string {
	if cause, ok := p.peek(err, p.String("cause")).(*goja.Object); ok && p.isError(cause) {
		if stack := p.stackOf(cause); strings.Contains(stack, frameStart) {
			frames = p.withoutShared(frames, strings.Split(stack[strings.Index(stack, frameStart)+1:], "\n"))
		}
	}
	if len(frames) > shortStack && len(frames)-len(slices.Compact(slices.Sorted(slices.Values(frames)))) > minRepeatedFrames {
		frames = p.withoutRepeats(frames)
	}
	if p.colors {
		for i, frame := range frames {
			frames[i] = p.paintFrame(frame)
		}
	}
	return frames
}

func commonPrefix(a, b []string) (length int) {
	for length < min(len(a), len(b)) && a[length] == b[length] {
		length++
	}
	return length
}

// withoutShared keeps only the two ends of the first run of frames that the cause has too.
func (p *printer) withoutShared(frames, causeFrames []string) []string {
	for i, frame := range frames {
		at := slices.Index(causeFrames, frame)
		if at < 0 {
			continue
		}
		if shared := commonPrefix(frames[i:], causeFrames[at:]); shared >= minSharedFrames {
			return slices.Replace(frames, i+1, i+shared-1, p.faint(fmt.Sprintf("    ... %d lines matching cause stack trace ...", shared-2)))
		}
	}
	return frames
}

// withoutRepeats shows each cycle of a recursion once.
func (p *printer) withoutRepeats(frames []string) (kept []string) {
	for len(frames) > 0 {
		period, repeats := 1, 0
		for size := 1; size <= min(longestCycle, len(frames)/2); size++ {
			if count := commonPrefix(frames, frames[size:]) / size; count*size > period*repeats {
				period, repeats = size, count
			}
		}
		if period*repeats < minRepeatedFrames {
			kept, frames = append(kept, frames[0]), frames[1:]
			continue
		}
		above := "lines ..."
		if repeats > 1 {
			above = fmt.Sprintf("%d lines %d times...", period, repeats)
		}
		kept = append(append(kept, frames[:period]...), p.faint(fmt.Sprintf("    ... collapsed %d duplicate lines matching above %s", period*repeats, above)))
		frames = frames[period*(repeats+1):]
	}
	return kept
}

// paintFrame greys out Node's own frames and the working directory, and underlines package names.
func (p *printer) paintFrame(frame string) string {
	if place, ok := strings.CutPrefix(frame, "    at "); ok {
		if _, inner, found := strings.Cut(place, " ("); found {
			place = inner
		}
		if p.isBuiltinFile(place) {
			return p.faint(frame)
		}
	}
	return p.paintDirectory(p.paintPackages(frame))
}

func (p *printer) isBuiltinFile(place string) bool {
	file, prefixed := strings.CutPrefix(place, "node:")
	id, _, _ := strings.Cut(file, ":")
	_, public := p.Builtins.PublicID("node:" + id)
	return prefixed && (public || strings.HasPrefix(id, "internal/"))
}

func (p *printer) paintPackages(frame string) string {
	const folder = "/node_modules/"
	pieces := strings.Split(frame, folder)
	for i, piece := range pieces[1:] {
		segments := 1
		if strings.HasPrefix(piece, "@") {
			segments = 2
		}
		path := strings.SplitN(piece, "/", segments+1)
		name := strings.Join(path[:min(segments, len(path))], "/")
		pieces[i+1] = p.paint(name, "module") + piece[len(name):]
	}
	return strings.Join(pieces, folder)
}

func (p *printer) paintDirectory(frame string) string {
	var directory, address string
	if p.attempt(func() { directory = p.Invoke(p.Object, "cwd").String() }) != nil {
		return frame
	}
	if address = "file://" + directory; strings.Contains(frame, address) {
		directory = address
	} else if strings.Contains(frame, "file://") { // the directory may be percent-encoded there
		directory = p.Invoke(p.Builtin("url"), "pathToFileURL", p.String(directory)).String()
	}
	before, after, found := strings.Cut(frame, directory)
	if !found || after == "" {
		return frame
	}
	directory, after = directory+after[:1], after[1:]
	before, opened := strings.CutSuffix(before, "(")
	if !opened {
		return before + p.faint(directory) + after
	}
	if inner, closed := strings.CutSuffix(after, ")"); closed {
		after = inner + p.faint(")")
	}
	return before + p.faint("("+directory) + after
}
