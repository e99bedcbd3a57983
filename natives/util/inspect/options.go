package inspect

import (
	"math"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

type option int

// The options of util.inspect.
const (
	ShowHidden option = iota
	Depth
	Colors
	CustomInspect
	ShowProxy
	MaxArrayLength
	MaxStringLength
	BreakLength
	Compact
	Sorted
	Getters
	NumericSeparator
	stylize // has no default
)

var optionNames = [...]string{
	"showHidden", "depth", "colors", "customInspect", "showProxy", "maxArrayLength", "maxStringLength",
	"breakLength", "compact", "sorted", "getters", "numericSeparator", "stylize",
}

// Options are the values as the program gave them, since custom inspectors get them back.
// The zero value leaves everything to inspect.defaultOptions.
type Options struct {
	values [len(optionNames)]goja.Value
	// foreign is an object that has options of the program's own.
	foreign *goja.Object
}

func defaultOptions(p *loader.Process) (defaults Options) {
	for name, v := range [stylize]any{false, 2, false, true, false, 100, 10000, 80, 3, false, false, false} {
		defaults.values[name] = p.ToValue(v)
	}
	return defaults
}

// With returns the options with one of them changed.
func (o Options) With(name option, v goja.Value) Options {
	o.values[name] = v
	return o
}

// WithFallback is With for an option that is not set yet.
func (o Options) WithFallback(name option, v goja.Value) Options {
	if o.values[name] == nil {
		o.values[name] = v
	}
	return o
}

// Has reports whether an option is set to something other than undefined.
func (o Options) Has(name option) bool {
	return o.values[name] != nil && !goja.IsUndefined(o.values[name])
}

// Merge returns the options overridden by those of a JavaScript object.
func (o Options) Merge(v goja.Value) Options {
	given, ok := v.(*goja.Object)
	if !ok {
		return o
	}
	for _, key := range engine.OwnStringKeys(given, false) {
		if name := slices.Index(optionNames[:], key.String()); name >= 0 {
			o.values[name] = engine.GetKey(given, key)
		} else {
			o.foreign = given
		}
	}
	return o
}

func (o Options) object(in *Inspector) *goja.Object { return o.assignTo(in, in.NewObject()) }

func (o Options) assignTo(in *Inspector, target *goja.Object) *goja.Object {
	for name, v := range o.values[:stylize] {
		engine.Set(target, optionNames[name], v)
	}
	if o.foreign != nil {
		in.Invoke(in.Intrinsic("Object"), "assign", target, o.foreign)
	}
	return target
}

func (in *Inspector) effective(o *Options, name option) goja.Value {
	switch {
	case o.values[name] != nil:
		return o.values[name]
	case in.defaults == nil:
		return in.builtInDefaults.values[name]
	}
	return realm.Get(in.defaults, optionNames[name])
}

func (in *Inspector) withDefaults(o Options) Options {
	for name := range stylize {
		o.values[name] = in.effective(&o, name)
	}
	for _, name := range []option{MaxArrayLength, MaxStringLength} {
		if goja.IsNull(o.values[name]) {
			o.values[name] = goja.PositiveInf()
		}
	}
	return o
}

// settings are the options as the printer uses them.
type settings struct {
	showHidden, colors, customInspect, showProxy, numericSeparator bool
	depth, maxArrayLength, maxStringLength, breakLength            float64
	// compact is the number of inner levels that may share a line.
	compact float64
	// dense is `compact: true`.
	dense bool
}

func (o Options) settings() settings {
	v := &o.values
	s := settings{
		showHidden: v[ShowHidden].ToBoolean(), colors: v[Colors].ToBoolean(), customInspect: v[CustomInspect].ToBoolean(),
		showProxy: v[ShowProxy].ToBoolean(), numericSeparator: v[NumericSeparator].ToBoolean(),
		depth: v[Depth].ToFloat(), maxArrayLength: v[MaxArrayLength].ToFloat(),
		maxStringLength: v[MaxStringLength].ToFloat(), breakLength: v[BreakLength].ToFloat(),
		dense: isTrue(v[Compact]),
	}
	if goja.IsNull(v[Depth]) {
		s.depth = math.Inf(1)
	}
	if goja.IsNumber(v[Compact]) {
		s.compact = v[Compact].ToFloat()
	}
	return s
}

func isTrue(v goja.Value) bool { return v.ToBoolean() && realm.TypeOf(v) == "boolean" }
