package goja

import (
	"math"
	"sync"
	"time"

	"github.com/dop251/goja/datetext"
	"github.com/dop251/goja/unistring"
)

func (r *Runtime) getDate() *Object {
	if r.global.Date == nil {
		ctor := &Object{runtime: r}
		r.global.Date = ctor
		now := func(FunctionCall) Value {
			return newStringValue(formatDateAndTime(r.now().UnixMilli(), r.timeZone(false)))
		}
		o := r.newNativeFuncAndConstruct(ctor, now, r.constructDate, r.getDatePrototype(), "Date", valueInt(7))
		r.putMethod(o, "now", 0, func(FunctionCall) Value { return intToValue(r.now().UnixMilli()) })
		r.putMethod(o, "parse", 1, func(call FunctionCall) Value { return timeValue(r.parseDate(call.Argument(0).toString())) })
		r.putMethod(o, "UTC", 7, func(call FunctionCall) Value { return timeValue(r.momentOfArguments(call.Arguments, true)) })
	}
	return r.global.Date
}

func (r *Runtime) parseDate(text String) int64 {
	parsed, ok := datetext.Parse(text.String())
	if !ok {
		return timeUnset
	}
	return clipTime((*dateFields)(&parsed.Fields).moment(r.timeZone(!parsed.IsLocal)) - float64(parsed.Offset)*6e4)
}

func (r *Runtime) momentOfArguments(args []Value, utc bool) int64 {
	fields := dateFields{fieldYear: math.NaN(), fieldDay: 1}
	fields.overwrite(fieldYear, args)
	fields.expandYear()
	return clipTime(fields.moment(r.timeZone(utc)))
}

func asDate(v Value) (d *dateObject) {
	if o, ok := v.(*Object); ok {
		d, _ = o.self.(*dateObject)
	}
	return d
}

func (r *Runtime) momentOfValue(v Value) int64 {
	if d := asDate(v); d != nil {
		return d.msec
	}
	v = toPrimitive(v)
	if text, ok := v.(String); ok {
		return r.parseDate(text)
	}
	return clipTime(v.ToNumber().ToFloat())
}

func (r *Runtime) constructDate(args []Value, newTarget *Object) *Object {
	d := &dateObject{}
	switch len(args) {
	case 0:
		d.msec = r.now().UnixMilli()
	case 1:
		d.msec = r.momentOfValue(args[0])
	default:
		d.msec = r.momentOfArguments(args, false)
	}
	proto := r.global.DatePrototype
	if newTarget != nil {
		proto = r.getPrototypeFromCtor(newTarget, r.global.Date, proto)
	}
	r.initObject(d, &d.baseObject, proto)
	d.class = classDate
	return d.val
}

func (r *Runtime) getDatePrototype() *Object {
	if r.global.DatePrototype == nil {
		dateProtoOnce.Do(func() { dateProto.fill() })
		r.global.DatePrototype = r.newTemplatedObject(dateProto.objectTemplate, nil).val
	}
	return r.global.DatePrototype
}

type datePrototype struct{ *objectTemplate }

var (
	dateProto     datePrototype
	dateProtoOnce sync.Once
)

func (t datePrototype) method(name string, length int, body func(r *Runtime, d *dateObject, call FunctionCall) Value) {
	t.putStr(unistring.String(name), func(r *Runtime) Value {
		return r.methodProp(func(call FunctionCall) Value {
			d := asDate(call.This)
			if d == nil && (name[:3] == "get" || name == "valueOf") {
				panic(typeError("this is not a Date object."))
			} else if d == nil {
				panic(r.wrongReceiver(call.This, "Date.prototype."+name))
			}
			return body(r, d, call)
		}, unistring.String(name), length)
	})
}

func (t datePrototype) getter(name string, utc bool, get func(moment int64, zone hostTimeZone) float64) {
	t.method(name, 0, func(r *Runtime, d *dateObject, _ FunctionCall) Value {
		if !d.isSet() {
			return _NaN
		}
		return floatToValue(get(d.msec, r.timeZone(utc)))
	})
}

// setter adds a method that takes the fields from first up to the day, or up to the millisecond.
func (t datePrototype) setter(name string, utc bool, first int) {
	length := len(dateFields{}) - first
	if name == "setYear" {
		length = 1
	} else if first <= fieldDay {
		length = fieldHours - first
	}
	t.method(name, length, func(r *Runtime, d *dateObject, call FunctionCall) Value {
		wasSet, fields := d.isSet(), dateFields{fieldDay: 1}
		if wasSet {
			fields = fieldsOf(wallClock(d.msec, r.timeZone(utc)))
		}
		fields[first] = math.NaN()
		fields.overwrite(first, limitCallArgs(call, length).Arguments)
		if !wasSet && first != fieldYear {
			return _NaN
		}
		if name == "setYear" {
			fields.expandYear()
		}
		d.msec = clipTime(fields.moment(r.timeZone(utc)))
		return timeValue(d.msec)
	})
}

func (t datePrototype) formatter(name string, format func(moment int64, zone hostTimeZone) string) {
	t.method(name, 0, func(r *Runtime, d *dateObject, _ FunctionCall) Value {
		if !d.isSet() {
			return stringInvalidDate
		}
		return newStringValue(format(d.msec, r.timeZone(false)))
	})
}

func (t datePrototype) localeFormatter(name, layout string) {
	t.method(name, 0, func(r *Runtime, d *dateObject, call FunctionCall) Value {
		if !d.isSet() {
			return stringInvalidDate
		}
		if text := r.localize("Date."+name, timeValue(d.msec), call); text != nil {
			return text
		}
		return asciiString(wallClock(d.msec, r.timeZone(false)).Format(layout))
	})
}

func (t *datePrototype) fill() {
	t.objectTemplate = newObjectTemplate()
	t.protoFactory = func(r *Runtime) *Object { return r.global.ObjectPrototype }
	t.putStr("constructor", func(r *Runtime) Value { return valueProp(r.getDate(), true, false, true) })
	t.addFieldMethods("", false)
	t.addFieldMethods("UTC", true)
	t.getter("getYear", false, func(moment int64, zone hostTimeZone) float64 { return float64(wallClock(moment, zone).Year() - 1900) })
	t.setter("setYear", false, fieldYear)
	t.getter("getTimezoneOffset", false, func(moment int64, zone hostTimeZone) float64 { return float64(-zone.Offset(moment) / 6e4) })
	for _, name := range [...]string{"getTime", "valueOf"} {
		t.method(name, 0, func(_ *Runtime, d *dateObject, _ FunctionCall) Value { return timeValue(d.msec) })
	}
	t.method("setTime", 1, func(_ *Runtime, d *dateObject, call FunctionCall) Value {
		d.msec = clipTime(call.Argument(0).ToNumber().ToFloat())
		return timeValue(d.msec)
	})
	t.addTextMethods()
}

func (t datePrototype) addFieldMethods(infix string, utc bool) {
	for field, name := range [...]string{"FullYear", "Month", "Date", "Hours", "Minutes", "Seconds", "Milliseconds"} {
		t.getter("get"+infix+name, utc, func(moment int64, zone hostTimeZone) float64 { return fieldsOf(wallClock(moment, zone))[field] })
		t.setter("set"+infix+name, utc, field)
	}
	t.getter("get"+infix+"Day", utc, func(moment int64, zone hostTimeZone) float64 { return float64(wallClock(moment, zone).Weekday()) })
}

func (t datePrototype) addTextMethods() {
	t.formatter("toString", formatDateAndTime)
	t.formatter("toDateString", formatDate)
	t.formatter("toTimeString", formatTime)
	t.formatter("toUTCString", formatUTC)
	makeUTC := t.props["toUTCString"]
	sharedUTC := func(r *Runtime) Value {
		if r.global.dateproto_toUTCString == nil {
			r.global.dateproto_toUTCString = makeUTC(r).(*valueProperty).value.(*Object)
		}
		return valueProp(r.global.dateproto_toUTCString, true, false, true)
	}
	t.props["toUTCString"] = sharedUTC
	t.putStr("toGMTString", sharedUTC)
	t.localeFormatter("toLocaleString", datetimeLayout_en_GB)
	t.localeFormatter("toLocaleDateString", dateLayout_en_GB)
	t.localeFormatter("toLocaleTimeString", time.TimeOnly)
	t.method("toISOString", 0, func(_ *Runtime, d *dateObject, _ FunctionCall) Value {
		if !d.isSet() {
			panic(rangeError("Invalid time value"))
		}
		return asciiString(formatISO(d.msec))
	})
	t.putStr("toJSON", func(r *Runtime) Value { return r.methodProp(r.dateProto_toJSON, "toJSON", 1) })
	t.putSym(SymToPrimitive, func(r *Runtime) Value {
		return valueProp(r.newNativeFunc(r.dateProto_toPrimitive, "[Symbol.toPrimitive]", 1), false, false, true)
	})
}

func (r *Runtime) dateProto_toJSON(call FunctionCall) Value {
	o := call.This.ToObject(r)
	if n, ok := o.toPrimitiveNumber().(valueFloat); ok && math.IsNaN(float64(n-n)) {
		return _null
	}
	method, ok := assertCallable(o.self.getStr("toISOString", nil))
	if !ok {
		panic(typeError("toISOString is not a function"))
	}
	return method(FunctionCall{This: o})
}

func (r *Runtime) dateProto_toPrimitive(call FunctionCall) Value {
	o := r.objectReceiver(call, "Date.prototype [ @@toPrimitive ]")
	switch hint := call.Argument(0); {
	case hint.StrictEquals(hintNumber):
		return o.ordinaryToPrimitiveNumber()
	case hint.StrictEquals(hintString), hint.StrictEquals(hintDefault):
		return o.ordinaryToPrimitiveString()
	}
	panic(r.NewTypeError("Invalid hint: %s", show(call.Argument(0))))
}
