package goja

import (
	"errors"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
)

type (
	hostScriptOptions = struct {
		LineOffset, ColumnOffset int
		Strict                   bool
	}
	hostLocation = struct {
		File          string
		Line, Column  int
		SourceLine    string
		Start, Length int
	}
)

func init() {
	provide("CompileScript", func(filename, source string, options hostScriptOptions) (*Program, error) {
		tree, err := parser.ParseScript(filename, source)
		return compileParsed(tree, err, options)
	})
	provide("CompileFunction", func(filename, source string, params []string, options hostScriptOptions) (*Program, error) {
		tree, err := parser.ParseFunctionBody(filename, source, params)
		return compileParsed(tree, err, options)
	})
	provide("DescribeCompileError", describeCompileError)
	provide("NewSyntaxError", (*Runtime).newSyntaxErrorAt)
	provide("SourceText", sourceText)
	provide("IsIdentifier", parser.IsIdentifier)
	provide("Run", (*Runtime).runNested)
}

func compileParsed(tree *ast.Program, parseErr error, options hostScriptOptions) (*Program, error) {
	tree.File.Shift(options.LineOffset, options.ColumnOffset)
	if parseErr != nil {
		return nil, parseErr
	}
	return compileAST(tree, options.Strict, true, nil)
}

// describeCompileError gives V8's words and place to a failure of the parser or of the compiler.
func describeCompileError(err error) (string, hostLocation) {
	var source *file.File
	var fault parser.Fault
	if list, ok := errors.AsType[parser.ErrorList](err); ok {
		source, fault = list[0].File, list[0].Fault()
	} else if failure, ok := errors.AsType[*CompilerSyntaxError](err); ok && failure.File != nil {
		source, fault = failure.File, parser.Reword(failure.File.Source(), failure.Offset, failure.Message)
	} else {
		return err.Error(), hostLocation{}
	}
	return fault.Message, locate(source, fault.Offset, fault.Length)
}

// locate describes size bytes of a source, as far as they are on one line.
func locate(source *file.File, offset, size int) hostLocation {
	before, after := source.LineAround(offset)
	at := hostLocation{
		File:       source.Name(),
		SourceLine: before + after,
		Start:      file.UTF16Len(before),
		Length:     file.UTF16Len(after[:min(max(size, 0), len(after))]),
	}
	at.Line, at.Column = source.Locate(offset)
	return at
}

// newSyntaxErrorAt makes a SyntaxError that is reported at the faulty source, wherever it is thrown.
func (r *Runtime) newSyntaxErrorAt(message string, at hostLocation) *Object {
	class := r.getSyntaxError()
	if message == string(errStackOverflow) {
		class = r.getRangeError()
	}
	err := r.newError(class, message).(*Object)
	err.self.(*errorObject).faultySource = &at
	return err
}

// runNested runs a program in the global scope, as a call from the current frame.
func (r *Runtime) runNested(program *Program) Value {
	vm := r.vm
	var result Value
	ex := vm.try(func() {
		vm.pushCtx()
		vm.r, vm.prg, vm.pc, vm.args, vm.result = r, program, 0, 0, _undefined
		vm.stash, vm.privEnv, vm.newTarget = &r.global.stash, nil, nil
		vm.push(_undefined) // callee
		vm.sb = vm.sp
		vm.push(nil) // this
		if ex := vm.runTry(); ex != nil {
			panic(ex)
		}
		result = vm.result
		vm.sp -= 2
		vm.popCtx()
	})
	if ex != nil {
		panic(ex)
	}
	return result
}

// sourceText writes the lone surrogates of a string as escapes, which the parser can read.
func sourceText(s String) string {
	if text := s.String(); !strings.Contains(text, "\uFFFD") {
		return text
	}
	return escapeInvalidUtf16(s)
}
