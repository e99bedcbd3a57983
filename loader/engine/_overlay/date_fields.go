package goja

import (
	"fmt"
	"math"
	"time"
)

// hostTimeZone takes a moment in milliseconds since the epoch.
type hostTimeZone = interface {
	Offset(moment int64) (milliseconds int64)
	Name(moment int64) string
}

func init() {
	provide("SetTimeZone", func(r *Runtime, current func() hostTimeZone) { r.agent.timeZone = current })
}

type goTimeZone struct{ location *time.Location }

func (z goTimeZone) Offset(moment int64) int64 {
	_, seconds := time.UnixMilli(moment).In(z.location).Zone()
	return int64(seconds) * 1000
}

func (z goTimeZone) Name(moment int64) string {
	name, _ := time.UnixMilli(moment).In(z.location).Zone()
	return name
}

func (r *Runtime) timeZone(utc bool) hostTimeZone {
	switch {
	case utc:
		return goTimeZone{time.UTC}
	case r.agent.timeZone == nil:
		return goTimeZone{time.Local}
	}
	return r.agent.timeZone()
}

// wallClock returns a time whose fields, read as UTC, are those of a moment in a zone.
func wallClock(moment int64, zone hostTimeZone) time.Time {
	return time.UnixMilli(moment + zone.Offset(moment)).UTC()
}

// dateFields is indexed by these. January is 0.
type dateFields [7]float64

const (
	fieldYear = iota
	fieldMonth
	fieldDay
	fieldHours
	fieldMinutes
	fieldSeconds
	fieldMilliseconds
)

func fieldsOf(t time.Time) (fields dateFields) {
	year, month, day := t.Date()
	hours, minutes, seconds := t.Clock()
	for i, field := range [...]int{year, int(month) - 1, day, hours, minutes, seconds, t.Nanosecond() / 1e6} {
		fields[i] = float64(field)
	}
	return fields
}

// overwrite sets the fields from first on to the arguments.
func (f *dateFields) overwrite(first int, args []Value) {
	for i, arg := range args[:min(len(args), len(f)-first)] {
		f[first+i] = math.Trunc(arg.ToNumber().ToFloat())
	}
}

func (f *dateFields) expandYear() {
	if 0 <= f[fieldYear] && f[fieldYear] <= 99 {
		f[fieldYear] += 1900
	}
}

// moment is MakeDate and UTC (ECMA-262 21.4.1). Fields may be out of range, or NaN.
func (f *dateFields) moment(zone hostTimeZone) float64 {
	if !(math.Abs(f[fieldYear]) <= 1e6 && math.Abs(f[fieldMonth]) <= 1e7) {
		return math.NaN()
	}
	monthStart := time.Date(int(f[fieldYear]), time.Month(f[fieldMonth]+1), 1, 0, 0, 0, 0, time.UTC)
	days := float64(monthStart.Unix()/(msPerDay/1000)) + f[fieldDay] - 1
	clock := float64(f[fieldHours]*36e5) + float64(f[fieldMinutes]*6e4) + float64(f[fieldSeconds]*1e3) + f[fieldMilliseconds]
	wall := float64(days*msPerDay) + clock
	if !(math.Abs(wall) <= maxTime+msPerDay) {
		return math.NaN()
	}
	// A time that is repeated or skipped when the clocks change takes the offset from before the change.
	local := int64(wall)
	before, after := zone.Offset(local-msPerDay), zone.Offset(local+msPerDay)
	if before != after && zone.Offset(local-before) != before && zone.Offset(local-after) == after {
		return float64(local - after)
	}
	return float64(local - before)
}

// clipTime is TimeClip.
func clipTime(moment float64) int64 {
	if math.Abs(moment) <= maxTime {
		return int64(moment)
	}
	return timeUnset
}

func timeValue(moment int64) Value {
	if moment == timeUnset {
		return _NaN
	}
	return intToValue(moment)
}

func formatYear(t time.Time) string {
	if t.Year() < 0 {
		return fmt.Sprintf("%05d", t.Year())
	}
	return fmt.Sprintf("%04d", t.Year())
}

func formatDate(moment int64, zone hostTimeZone) string {
	t := wallClock(moment, zone)
	return t.Format("Mon Jan 02 ") + formatYear(t)
}

func formatTime(moment int64, zone hostTimeZone) string {
	sign, minutes := '+', zone.Offset(moment)/6e4
	if minutes < 0 {
		sign, minutes = '-', -minutes
	}
	return fmt.Sprintf("%s GMT%c%02d%02d (%s)", wallClock(moment, zone).Format(time.TimeOnly), sign, minutes/60, minutes%60, zone.Name(moment))
}

func formatDateAndTime(moment int64, zone hostTimeZone) string {
	return formatDate(moment, zone) + " " + formatTime(moment, zone)
}

func formatUTC(moment int64, _ hostTimeZone) string {
	t := time.UnixMilli(moment).UTC()
	return t.Format("Mon, 02 Jan ") + formatYear(t) + t.Format(" 15:04:05 GMT")
}

func formatISO(moment int64) string {
	t := time.UnixMilli(moment).UTC()
	if year := t.Year(); year < 0 || year > 9999 {
		return fmt.Sprintf("%+07d", year) + t.Format(isoDateTimeLayout[len("2006"):])
	}
	return t.Format(isoDateTimeLayout)
}
