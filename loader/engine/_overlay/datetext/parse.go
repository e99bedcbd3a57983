// Package datetext reads dates as V8 does: the ISO format, and the loose ones of the web.
package datetext

import (
	"slices"
	"strings"
)

// Moment is a date that has been read.
type Moment struct {
	// Fields runs from the year to the millisecond. January is 0.
	Fields [7]float64
	// Offset is the zone in minutes east, unless the moment is in local time.
	Offset  int
	IsLocal bool
}

var (
	months = strings.Fields("jan feb mar apr may jun jul aug sep oct nov dec")
	zones  = map[string]int{"z": 0, "ut": 0, "utc": 0, "gmt": 0, "edt": -4, "est": -5, "cdt": -5, "cst": -6, "mdt": -6, "mst": -7, "pdt": -7, "pst": -8}
)

const clockFields = 4

type parser struct {
	scanner
	date, clock []int
	month       int // from 1, if it was named
	meridiem    string

	zoneSign, zoneHours, zoneMinutes int // the sign is 0 while there is no zone
	awaitsZoneMinutes                bool

	isISO, sawNumber bool
}

// Parse reports false for an invalid date.
func Parse(text string) (Moment, bool) {
	p := &parser{scanner: scanner{rest: text}}
	p.next()
	// What only starts like an ISO date is read on loosely.
	if p.isoDate() && (p.ahead.kind == end || p.ahead.text == "t") {
		p.isISO = true
		if !p.skip("t") {
			p.zoneSign = 1
		} else if !p.isoTime() || !p.isoZone() || p.ahead.kind != end {
			return Moment{}, false
		}
	}
	p.sawNumber = len(p.date) > 0
	for p.ahead.kind != end {
		if !p.loose(p.next()) {
			return Moment{}, false
		}
	}
	return p.moment()
}

func (p *parser) isoDate() bool {
	sign, length := 1, 4
	if p.ahead.isSign() {
		sign, length = p.next().sign(), 6
	}
	year, ok := p.digits(length, 0, 999999)
	if !ok || year == 0 && sign < 0 {
		return false
	}
	p.date = append(p.date, sign*year)
	for _, most := range [...]int{12, 31} {
		if !p.skip("-") {
			break
		}
		field, ok := p.digits(2, 1, most)
		if !ok {
			return false
		}
		p.date = append(p.date, field)
	}
	return true
}

func (p *parser) isoTime() bool {
	for _, most := range [...]int{24, 59, 59} {
		if len(p.clock) > 0 && !p.skip(":") {
			return len(p.clock) == 2
		}
		field, ok := p.digits(2, 0, most)
		if !ok {
			return false
		}
		p.clock = append(p.clock, field)
	}
	return !p.skip(".") || p.fraction()
}

func (p *parser) fraction() bool {
	digits := p.next()
	p.finishClock(digits.milliseconds())
	return digits.kind == number
}

func (p *parser) isoZone() (ok bool) {
	if p.skip("z") {
		p.zoneSign = 1
		return true
	}
	if !p.ahead.isSign() {
		return true
	}
	p.zoneSign = p.next().sign()
	if both, ok := p.digits(4, 0, 2359); ok {
		p.zoneHours, p.zoneMinutes = both/100, both%100
		return p.zoneMinutes < 60
	}
	if p.zoneHours, ok = p.digits(2, 0, 23); !ok || !p.skip(":") {
		return false
	}
	p.zoneMinutes, ok = p.digits(2, 0, 59)
	return ok
}

func (p *parser) loose(t token) bool {
	switch {
	case t.kind == number:
		p.sawNumber = true
		return p.looseNumber(t.value())
	case t.kind == word:
		return p.looseWord(t.text)
	case t.isSign() && (len(p.clock) > 0 || p.zoneSign != 0 && p.zoneHours == 0 && p.zoneMinutes == 0 && !p.awaitsZoneMinutes):
		p.sawNumber, p.zoneSign = true, t.sign()
		return p.looseOffset()
	}
	return !p.sawNumber || !t.isSign() && t.text != ")"
}

func (p *parser) looseNumber(n int) bool {
	clockWants := n < [...]int{0, 60, 60, 1000, 0}[len(p.clock)]
	switch {
	case p.skip(":"):
		if p.skip(":") {
			p.clock = append(p.clock, n, 0)
			return len(p.clock) == 2
		}
		p.clock = append(p.clock, n)
		p.skip(".")
		return len(p.clock) <= clockFields
	case p.skip(".") && clockWants:
		p.clock = append(p.clock, n)
		return p.fraction()
	case p.awaitsZoneMinutes && n < 60:
		p.zoneMinutes, p.awaitsZoneMinutes = n, false
	case clockWants:
		p.finishClock(n)
		return p.ahead.kind == end || p.ahead.kind == space || p.ahead.text == "z" || p.ahead.isSign()
	default:
		p.date = append(p.date, n)
		p.skip("-")
	}
	return len(p.date) <= 3
}

func (p *parser) finishClock(last int) { p.clock = append(p.clock, last, 0, 0, 0)[:clockFields] }

func (p *parser) looseWord(text string) bool {
	hours, isZone := zones[text]
	switch month := slices.Index(months, text[:min(len(text), 3)]); {
	case (text == "am" || text == "pm") && len(p.clock) > 0:
		p.meridiem = text
	case month >= 0:
		p.month = month + 1
		p.skip("-")
	case isZone && p.sawNumber:
		p.zoneSign, p.zoneHours, p.zoneMinutes, p.awaitsZoneMinutes = -1, -hours, 0, false
	default: // a weekday, or anything else before the first number
		return !p.sawNumber && p.ahead.kind != number
	}
	return true
}

func (p *parser) looseOffset() bool {
	var digits token
	if p.ahead.kind == number {
		digits = p.next()
	}
	p.zoneHours, p.zoneMinutes, p.awaitsZoneMinutes = digits.value(), 0, p.ahead.text == ":"
	if !p.awaitsZoneMinutes && len(digits.text) > 2 {
		p.zoneHours, p.zoneMinutes = digits.value()/100, digits.value()%100
	}
	return p.awaitsZoneMinutes || 1 <= len(digits.text) && len(digits.text) <= 4
}

func isDay(n int) bool { return 1 <= n && n <= 31 }

func (p *parser) calendarDate() (year, month, day int) {
	given := append(p.date, 1, 1, 1)
	switch yearFirst := p.isISO || !isDay(given[0]); {
	case p.month == 0 && yearFirst:
		year, month, day = given[0], given[1], given[2]
	case p.month == 0:
		month, day, year = given[0], given[1], given[2]
	case yearFirst:
		month, year, day = p.month, given[0], given[1]
	default:
		month, day, year = p.month, given[0], given[1]
	}
	if !p.isISO && 0 <= year && year < 100 {
		year = 1950 + (year+50)%100
	}
	return year, month, day
}

func (p *parser) moment() (m Moment, ok bool) {
	year, month, day := p.calendarDate()
	p.finishClock(0)
	hour, minute, second, millisecond := p.clock[0], p.clock[1], p.clock[2], p.clock[3]
	if p.meridiem != "" {
		if hour > 12 {
			return m, false
		}
		if hour %= 12; p.meridiem == "pm" {
			hour += 12
		}
	}
	for i, field := range [...]int{year, month - 1, day, hour, minute, second, millisecond} {
		m.Fields[i] = float64(field)
	}
	m.Offset, m.IsLocal = p.zoneSign*(60*p.zoneHours+p.zoneMinutes), p.zoneSign == 0
	isTime := hour < 24 && minute < 60 && second < 60 && millisecond < 1000 || hour == 24 && minute+second+millisecond == 0
	return m, len(p.date) > 0 && 1 <= month && month <= 12 && isDay(day) && isTime
}
