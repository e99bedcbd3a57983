package fs

import (
	"math"
	"math/big"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

type class struct{ constructor, prototype *goja.Object }

func (m *module) newClass(name string, length int, fill func(goja.ConstructorCall)) *class {
	constructor, prototype := m.Class(name, length, func(call goja.ConstructorCall) *goja.Object {
		fill(call)
		return nil
	})
	return &class{constructor, prototype}
}

var (
	countFields = [...]string{"dev", "mode", "nlink", "uid", "gid", "rdev", "blksize", "ino", "size", "blocks"}
	timeFields  = [...]struct{ date, ms, ns string }{
		{"atime", "atimeMs", "atimeNs"},
		{"mtime", "mtimeMs", "mtimeNs"},
		{"ctime", "ctimeMs", "ctimeNs"},
		{"birthtime", "birthtimeMs", "birthtimeNs"},
	}
)

// stats returns Stats, or BigIntStats.
func (m *module) stats(bigint bool) *class {
	slot, name := &m.statsClasses[0], "Stats"
	if bigint {
		slot, name = &m.statsClasses[1], "BigIntStats"
	}
	if *slot != nil {
		return *slot
	}
	stats := m.newClass(name, len(countFields)+len(timeFields), m.constructStats)
	for _, t := range fileTypes {
		m.Method(stats.prototype, t.method, 0, func(call goja.FunctionCall) goja.Value {
			return m.ToValue(vfs.Mode(m.numericField(call.This, "mode"))&vfs.S_IFMT == t.mode)
		})
	}
	for _, field := range timeFields {
		// Most callers want no Date, so each is made on first use.
		keep := func(this, date goja.Value) { m.Define(this.ToObject(m.Runtime), field.date, date, realm.Writable) }
		m.Accessor(stats.prototype, field.date, realm.ReadOnly, func(this goja.Value) goja.Value {
			date := m.Construct(m.Intrinsic("Date"), m.ToValue(math.Floor(m.numericField(this, field.ms)+0.5)))
			keep(this, date)
			return date
		}, keep)
	}
	*slot = stats
	return stats
}

func (m *module) constructStats(call goja.ConstructorCall) {
	m.warnOnce("fs.Stats constructor is deprecated.", "DeprecationWarning", "DEP0180")
	for i, name := range countFields {
		m.Set(call.This, name, call.Argument(i))
	}
	for i, field := range timeFields {
		m.Set(call.This, field.ms, call.Argument(len(countFields)+i))
	}
}

func (m *module) numericField(stats goja.Value, name string) float64 {
	value := realm.Get(stats, name)
	if goja.IsBigInt(value) {
		value = m.Call(m.Intrinsic("Number"), realm.Undefined, value)
	}
	return value.ToFloat()
}

func (m *module) number(n int64, bigint bool) goja.Value {
	if bigint {
		return m.ToValue(big.NewInt(n))
	}
	return m.ToValue(n)
}

// newStats turns the zero Stat into zeros throughout.
func (m *module) newStats(stat vfs.Stat, bigint bool) goja.Value {
	var counts [len(countFields)]int64
	times := [...]time.Time{time.Unix(0, 0), time.Unix(0, 0), time.Unix(0, 0), time.Unix(0, 0)}
	if stat.Ino != 0 {
		const device, sectorsPerBlock = 1, vfs.BlockSize / 512
		sectors := (stat.Size + vfs.BlockSize - 1) / vfs.BlockSize * sectorsPerBlock
		counts = [...]int64{
			device, int64(stat.Mode), int64(stat.Nlink), int64(stat.UID), int64(stat.GID), int64(stat.Rdev),
			vfs.BlockSize, int64(stat.Ino), stat.Size, sectors,
		}
		times = [...]time.Time{stat.Atime, stat.Mtime, stat.Ctime, stat.Birthtime}
	}

	stats := m.CreateObject(m.stats(bigint).prototype)
	for i, name := range countFields {
		m.Set(stats, name, m.number(counts[i], bigint))
	}
	for i, t := range times {
		if bigint {
			m.Set(stats, timeFields[i].ms, big.NewInt(t.UnixMilli()))
		} else {
			m.Set(stats, timeFields[i].ms, float64(t.Unix())*1e3+float64(t.Nanosecond())/1e6)
		}
	}
	for i := 0; bigint && i < len(times); i++ {
		ns := new(big.Int).Mul(big.NewInt(times[i].Unix()), big.NewInt(1e9))
		m.Set(stats, timeFields[i].ns, ns.Add(ns, big.NewInt(int64(times[i].Nanosecond()))))
	}
	return stats
}
