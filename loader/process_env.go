package loader

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/dop251/goja"

	"nodeglass/loader/cli"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// environment backs process.env, which holds only strings.
type environment struct {
	p *Process
	*Variables
}

// Variables is an environment's content. Threads may share one.
type Variables struct {
	mu     sync.Mutex
	names  []string // in the order they were set
	values map[string]string
}

func (v *Variables) lookUp(name string) (value string, found bool) {
	v.mu.Lock()
	defer v.mu.Unlock()
	value, found = v.values[name]
	return value, found
}

// Variables returns the environment, for another thread's UseVariables.
func (p *Process) Variables() *Variables { return p.env.Variables }

// UseVariables replaces the environment.
func (p *Process) UseVariables(shared *Variables) { p.env.Variables = shared }

func newEnvironment(p *Process) *environment {
	env := &environment{p, &Variables{values: map[string]string{}}}
	for _, entry := range p.Env {
		name, value, _ := strings.Cut(entry, "=")
		env.put(name, value)
	}
	return env
}

// Getenv returns a variable of the environment, or "".
func (p *Process) Getenv(name string) string {
	value, _ := p.env.lookUp(name)
	return value
}

// Environ returns the environment as it is now, as NAME=value.
func (p *Process) Environ() []string {
	p.env.mu.Lock()
	defer p.env.mu.Unlock()
	entries := make([]string, len(p.env.names))
	for i, name := range p.env.names {
		entries[i] = name + "=" + p.env.values[name]
	}
	return entries
}

func (p *Process) setupEnv() {
	p.Set(p.Object, "env", engine.NewCheckedDynamicObject(p.Runtime, p.env, func(d goja.PropertyDescriptor) {
		const code = "ERR_INVALID_OBJECT_DEFINE_PROPERTY"
		if d.IsAccessor() {
			panic(p.Coded(realm.TypeError, code, "'process.env' does not accept an accessor(getter/setter) descriptor"))
		}
		if d.Value == nil || !d.Configurable.Bool() || !d.Writable.Bool() || !d.Enumerable.Bool() {
			panic(p.Coded(realm.TypeError, code, "'process.env' only accepts a configurable, writable, and enumerable data descriptor"))
		}
	}))
}

func (e *environment) put(name, value string) {
	if name == "" || strings.Contains(name, "=") {
		return // setenv refuses these, and Node ignores that
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	if _, found := e.values[name]; !found {
		e.names = append(e.names, name)
	}
	e.values[name], _, _ = strings.Cut(value, "\x00")
}

// fillFrom sets the variables of the .env files that are not set already. A later file overrides an earlier one.
func (e *environment) fillFrom(files ...[]byte) {
	variables := map[string]string{}
	for _, text := range files {
		maps.Copy(variables, cli.ParseEnvFile(string(text)))
	}
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		if !e.Has(name) {
			e.put(name, variables[name])
		}
	}
}

func (p *Process) loadEnvFile(call goja.FunctionCall) {
	file := call.Argument(0)
	if realm.IsNullish(file) {
		file = p.String(".env")
	}
	p.env.fillFrom(p.WantBytes(p.Invoke(p.Builtin("fs"), "readFileSync", file), "path"))
}

func (e *environment) Get(name string) goja.Value {
	if value, found := e.lookUp(name); found {
		return e.p.String(value)
	}
	return nil
}

func (e *environment) Set(name string, value goja.Value) bool {
	if realm.TypeOf(value) == "symbol" {
		panic(e.p.NewTypeError("Cannot convert a Symbol value to a string"))
	}
	e.put(name, value.String())
	return true
}

func (e *environment) Has(name string) bool {
	_, has := e.lookUp(name)
	return has
}

func (e *environment) Delete(name string) bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	delete(e.values, name)
	e.names = slices.DeleteFunc(e.names, func(each string) bool { return each == name })
	return true
}

func (e *environment) Keys() []string {
	e.mu.Lock()
	defer e.mu.Unlock()
	return slices.Clone(e.names)
}
