package main

import (
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
)

const timeLimit = 2 * time.Minute

func (s *suite) run(t *test) error {
	for _, source := range t.sources() {
		if err := s.runSource(t, source); err != nil {
			return err
		}
	}
	return nil
}

func (s *suite) runSource(t *test, source string) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("Go panic: %v", fault)
		}
	}()
	h := newHost(s.files)
	defer time.AfterFunc(timeLimit, func() { h.rt.Interrupt("timed out") }).Stop()
	for _, name := range t.harness() {
		program, err := s.harnessProgram(name)
		if err == nil {
			_, err = h.rt.RunProgram(program)
		}
		if err != nil {
			return err
		}
	}
	execute := h.runScript
	if t.is("module") {
		execute = h.runModule
	}
	phase, err := execute(t.name, source)
	switch want := t.Negative; {
	case want.Type != "" && (phase != want.Phase || errorType(err) != want.Type):
		return errors.Join(err, fmt.Errorf("want a %s in the %s phase", want.Type, want.Phase))
	case want.Type != "":
		return nil
	case err == nil && t.is("async") && h.printed != "Test262:AsyncTestComplete":
		return fmt.Errorf("did not complete: %s", h.printed)
	}
	return err
}

func (s *suite) harnessProgram(name string) (*goja.Program, error) {
	if program, ok := s.harness.Load(name); ok {
		return program.(*goja.Program), nil
	}
	text, err := fs.ReadFile(s.files, "harness/"+name)
	if err != nil {
		return nil, err
	}
	program, err := goja.Compile(name, string(text), false)
	if err == nil {
		s.harness.Store(name, program)
	}
	return program, err
}

func errorType(err error) string {
	_, inScript := errors.AsType[*goja.CompilerSyntaxError](err)
	if _, inModule := errors.AsType[*engine.CompileError](err); inScript || inModule {
		return "SyntaxError"
	}
	if exception, ok := errors.AsType[*goja.Exception](err); ok {
		if thrown, ok := exception.Value().(*goja.Object); ok {
			return thrown.Get("constructor").(*goja.Object).Get("name").String()
		}
	}
	return ""
}
