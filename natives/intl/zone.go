package intl

import (
	"fmt"
	"sort"
	"strconv"
	"strings"
	"time"

	"nodeglass/loader/engine"
)

type zone interface {
	engine.TimeZone
	// id is the zone's name for Intl.
	id() string
}

// timeZone returns the zone that TZ names now. It is UTC if TZ is unset or unknown.
func (s *settings) timeZone() zone {
	if variable := s.p.Getenv("TZ"); variable != s.zoneVariable {
		s.zoneVariable, s.zone = variable, findZone(variable, s.locale)
	}
	return s.zone
}

func findZone(variable, locale string) zone {
	name := strings.TrimPrefix(variable, ":")
	if offset := strings.TrimPrefix(strings.TrimPrefix(name, "UTC"), "GMT"); offset != name {
		if hours, err := strconv.Atoi(offset); err == nil {
			name = fmt.Sprintf("Etc/GMT%+d", hours) // both count hours west
		}
	}
	isName := !strings.ContainsFunc(name, func(c rune) bool { return c < '+' || c > 'z' || c == '\\' })
	if name == "" || name == "UTC" || name == "Local" || !isName {
		return utc{}
	}
	if lender != nil {
		z := &borrowedZone{name: name, locale: locale, spans: map[int64]span{}}
		if z.Name(0) != "" {
			return z
		}
	} else if location, err := time.LoadLocation(name); err == nil {
		return systemZone{location}
	}
	return utc{}
}

type utc struct{}

func (utc) id() string         { return "UTC" }
func (utc) Offset(int64) int64 { return 0 }
func (utc) Name(int64) string  { return "Coordinated Universal Time" }

// systemZone is read from the host's files, which have no long names.
type systemZone struct{ location *time.Location }

func (z systemZone) id() string { return z.location.String() }

func (z systemZone) Offset(moment int64) int64 {
	_, seconds := time.UnixMilli(moment).In(z.location).Zone()
	return int64(seconds) * 1000
}

func (z systemZone) Name(moment int64) string {
	return time.UnixMilli(moment).In(z.location).Format("GMT-07:00")
}

// borrowedZone learns a zone's rules from the browser's DateTimeFormat.
type borrowedZone struct {
	name, locale string
	spans        map[int64]span
}

// span holds the offsets for a stretch of time too short for the clocks to change twice.
type span struct{ before, change, after int64 }

const (
	spanBits     = 30 // about 12 days of milliseconds
	maxSpans     = 1 << 16
	latestMoment = 8.64e15
)

func (z *borrowedZone) id() string { return z.name }

// describe returns the zone's name in one of DateTimeFormat's styles, or "" if there is no such zone.
func (z *borrowedZone) describe(moment int64, locale, style string) string {
	given := options{"timeZone": quote(z.name), "timeZoneName": quote(style), "year": quote("numeric")}
	subject := list(quote("DateTimeFormat"), list(quote(locale), quote(fallbackLocale)), given.encode())
	parts := lender(subject, list(quote("formatToParts"), strconv.FormatInt(min(max(moment, -latestMoment), latestMoment), 10)))
	_, name, _ := strings.Cut(parts, `"type":"timeZoneName","value":"`)
	name, _, _ = strings.Cut(name, `"`)
	return name
}

// Name falls back, as V8 does, to what the zone is called on the same day of a recent year.
func (z *borrowedZone) Name(moment int64) string {
	const recentYear = 2024
	name := z.describe(moment, z.locale, "long")
	if day := time.UnixMilli(moment).UTC(); moment < 0 || strings.ContainsAny(name, "0123456789") {
		return z.describe(day.AddDate(recentYear-day.Year(), 0, 0).UnixMilli(), z.locale, "long")
	}
	return name
}

// askOffset reads an offset such as GMT, GMT+05:30 or GMT-04:56:02.
func (z *borrowedZone) askOffset(moment int64) int64 {
	text := z.describe(moment, fallbackLocale, "longOffset")
	offset, unit := int64(0), time.Hour.Milliseconds()
	for field := range strings.SplitSeq(strings.TrimLeft(text, "GMT+-"), ":") {
		count, _ := strconv.ParseInt(field, 10, 64) // none make 0
		offset, unit = offset+count*unit, unit/60
	}
	if strings.HasPrefix(text, "GMT-") {
		return -offset
	}
	return offset
}

func (z *borrowedZone) Offset(moment int64) int64 {
	index := moment >> spanBits
	s, known := z.spans[index]
	if !known {
		start := index << spanBits
		s = span{before: z.askOffset(start), after: z.askOffset(start + 1<<spanBits)}
		if s.before != s.after {
			s.change = start + int64(sort.Search(1<<spanBits, func(i int) bool { return z.askOffset(start+int64(i)) != s.before }))
		}
		if len(z.spans) >= maxSpans {
			clear(z.spans)
		}
		z.spans[index] = s
	}
	if moment < s.change {
		return s.before
	}
	return s.after
}
