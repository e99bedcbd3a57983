package engine

import (
	"fmt"

	"github.com/dop251/goja"
)

// ScriptOptions says where a source starts within its file, and whether it is strict without asking.
type ScriptOptions = struct {
	LineOffset, ColumnOffset int
	Strict                   bool
}

// CompileError is a fault in a source, in V8's words.
type CompileError struct {
	Message string
	Location
}

var (
	compileScript        = patched[func(filename, source string, options ScriptOptions) (*goja.Program, error)]("CompileScript")
	compileFunction      = patched[func(filename, source string, params []string, options ScriptOptions) (*goja.Program, error)]("CompileFunction")
	describeCompileError = patched[func(err error) (message string, at Location)]("DescribeCompileError")
	newSyntaxError       = patched[func(rt *goja.Runtime, message string, at Location) *goja.Object]("NewSyntaxError")

	// Run evaluates a program in the global scope. An exception is a panic that JavaScript can catch.
	Run = patched[func(rt *goja.Runtime, program *goja.Program) goja.Value]("Run")
	// SourceText turns a string into a source, with its lone surrogates written as escapes.
	SourceText = patched[func(s goja.String) string]("SourceText")
	// IsIdentifier reports whether name can be given to a variable, reserved words aside.
	IsIdentifier = patched[func(name string) bool]("IsIdentifier")
)

// CompileScript compiles a classic script. Any number of runtimes may run the program.
// The error is a *CompileError.
func CompileScript(filename, source string, options ScriptOptions) (*goja.Program, error) {
	return described(compileScript(filename, source, options))
}

// CompileFunction compiles a program that evaluates to a function with these params and with source
// as its body. Positions count from the start of source. The error is a *CompileError.
func CompileFunction(filename, source string, params []string, options ScriptOptions) (*goja.Program, error) {
	return described(compileFunction(filename, source, params, options))
}

func described(program *goja.Program, err error) (*goja.Program, error) {
	if err != nil {
		message, at := describeCompileError(err)
		return nil, &CompileError{message, at}
	}
	return program, nil
}

func (e *CompileError) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s", e.File, e.Line, e.Column, e.Message)
}

// SyntaxError returns the error to throw. ThrowSite and ErrorSite give e's location for it.
func (e *CompileError) SyntaxError(rt *goja.Runtime) *goja.Object {
	return newSyntaxError(rt, e.Message, e.Location)
}
