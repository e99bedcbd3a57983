package wasmtune

import (
	"encoding/binary"
	"errors"
	"slices"
)

// The ids of sections.
const (
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	codeSection     = 10
	dataSection     = 11
)

const (
	headerSize = 8
	typeI32    = 0x7F
)

// A module is a wasm file with its code and its data taken apart.
type module struct {
	header   []byte
	sections []section
	// imports is the number of imported functions, which come before the others.
	imports   int
	functions []*function
	// sigpanic is what a failed nil check calls.
	sigpanic *function
	memory   []byte
}

type section struct {
	id      byte
	content []byte
}

type function struct {
	parameters int64
	// locals holds the count and the type of each group of locals.
	locals [][2]int64
	code   []instruction
	// hasGoConvention is false for the few functions of the runtime that take their arguments as C would.
	hasGoConvention bool
	// needsStack says that such a function may use Go's stack.
	needsStack bool
}

func readModule(file []byte) (*module, error) {
	r := &reader{rest: file}
	m := &module{header: r.take(headerSize)}
	var parameterCounts []int64 // by type
	for len(r.rest) > 0 {
		each := section{r.take(1)[0], r.sized()}
		content := &reader{rest: each.content}
		switch each.id {
		case typeSection:
			for count := content.unsigned(); count > 0 && content.err == nil; count-- {
				content.take(1)
				parameterCounts = append(parameterCounts, int64(len(content.sized())))
				content.sized()
			}
		case functionSection:
			for count := content.unsigned(); count > 0 && content.err == nil; count-- {
				m.functions = append(m.functions, &function{parameters: parameterCounts[content.unsigned()]})
			}
		case importSection:
			m.imports = int(content.unsigned())
		case codeSection:
			content.unsigned()
			for _, f := range m.functions {
				content.body(f)
			}
		case dataSection:
			m.memory = content.segments()
		}
		m.sections = append(m.sections, each)
		r.err = errors.Join(r.err, content.err)
	}
	return m, r.err
}

func (r *reader) body(f *function) {
	body := &reader{rest: r.sized()}
	for groups := body.unsigned(); groups > 0 && body.err == nil; groups-- {
		f.locals = append(f.locals, [2]int64{body.unsigned(), body.unsigned()})
	}
	f.code = body.code()
	if body.err != nil {
		r.fail("%w", body.err)
	}
	f.hasGoConvention = startsWith(f.code, reloadStackPointer...)
	f.needsStack = slices.ContainsFunc(f.code, func(each instruction) bool { return each.op == opCall })
}

// callee returns the function that an instruction calls, or nil for an import.
func (m *module) callee(call instruction) *function {
	if int(call.value) < m.imports {
		return nil
	}
	return m.functions[int(call.value)-m.imports]
}

func (m *module) encode() []byte {
	out := slices.Clone(m.header)
	for _, each := range m.sections {
		switch each.id {
		case codeSection:
			each.content = appendUnsigned(nil, int64(len(m.functions)))
			for _, f := range m.functions {
				each.content = appendSized(each.content, f.encode())
			}
		case dataSection:
			each.content = writeSegments(m.memory)
		}
		out = appendSized(append(out, each.id), each.content)
	}
	return out
}

func (f *function) encode() []byte {
	out := appendUnsigned(nil, int64(len(f.locals)))
	for _, group := range f.locals {
		out = appendUnsigned(appendUnsigned(out, group[0]), group[1])
	}
	return appendCode(out, f.code)
}

func appendUnsigned(out []byte, value int64) []byte { return binary.AppendUvarint(out, uint64(value)) }

func appendSigned(out []byte, value int64) []byte {
	for ; value >= 0x40 || value < -0x40; value >>= 7 {
		out = append(out, byte(value)|0x80)
	}
	return append(out, byte(value)&0x7F)
}

func appendSized(out, content []byte) []byte {
	return append(appendUnsigned(out, int64(len(content))), content...)
}
