package goja

// ropeLength is the length from which a string is linked to instead of copied.
const ropeLength = 256

// linkStrings joins strings without copying if the first or the last is long, as when text accumulates.
// Otherwise it returns nil.
func linkStrings(parts []Value) String {
	if parts[0].(String).Length() < ropeLength && parts[len(parts)-1].(String).Length() < ropeLength {
		return nil
	}
	joined := parts[0].(String)
	for _, part := range parts[1:] {
		joined = concatenate(joined, part.(String))
	}
	return joined
}

func concatenate(left, right String) String {
	toStringLen(left.Length() + right.Length())
	return left.Concat(right)
}

// takeBuilder returns the builder of a flat string, once. What is added to it leaves that string as it is.
func (s *concatString) takeBuilder() (builder *StringBuilder) {
	s.mu.Lock()
	builder, s.builder = s.builder, nil
	s.mu.Unlock()
	return builder
}
