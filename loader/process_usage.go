package loader

import (
	"math/big"
	"runtime"
	"runtime/debug"
	"time"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
)

func (p *Process) newHrtime() *goja.Object {
	hrtime := p.Function("hrtime", 1, func(call goja.FunctionCall) goja.Value {
		now := p.Loop.Clock.Read() + p.ClockOffset
		if since := call.Argument(0); !goja.IsUndefined(since) {
			parts := p.WantArray(since, "time")
			if len(parts) != 2 {
				panic(p.OutOfRange("time", "2", p.ToValue(len(parts))))
			}
			now -= time.Duration(parts[0].ToInteger())*time.Second + time.Duration(parts[1].ToInteger())
		}
		fraction := (now%time.Second + time.Second) % time.Second
		return p.Array(p.ToValue(int64((now-fraction)/time.Second)), p.ToValue(int64(fraction)))
	})
	p.Method(hrtime, "bigint", 0, func(goja.FunctionCall) goja.Value {
		return p.ToValue(big.NewInt(int64(p.Loop.Clock.Read() + p.ClockOffset)))
	})
	return hrtime
}

// busyMicroseconds stands for CPU time, which a browser does not tell.
func (p *Process) busyMicroseconds() int64 {
	return (p.Loop.Clock.Read() - p.Loop.Idle()).Microseconds()
}

func (p *Process) cpuUsage(call goja.FunctionCall) goja.Value {
	usage := map[string]float64{"user": float64(p.busyMicroseconds())}
	if previous := call.Argument(0); previous.ToBoolean() {
		p.WantObject(previous, "prevValue")
		for _, key := range []string{"user", "system"} {
			name, value := "prevValue."+key, realm.Get(previous, key)
			if n := p.WantNumber(value, name); !(n >= 0 && n <= realm.MaxSafeInteger) {
				panic(p.Coded(realm.RangeError, "ERR_INVALID_ARG_VALUE", "The property '%s' is invalid. Received %s", name, value))
			}
			usage[key] -= value.ToFloat()
		}
	}
	return p.Record("user", usage["user"], "system", usage["system"])
}

func (p *Process) resourceUsage(goja.FunctionCall) goja.Value {
	usage := p.Record("userCPUTime", p.busyMicroseconds(), "systemCPUTime", 0, "maxRSS", memoryStats().Sys>>10)
	for _, counter := range []string{
		"sharedMemorySize", "unsharedDataSize", "unsharedStackSize", "minorPageFault", "majorPageFault", "swappedOut",
		"fsRead", "fsWrite", "ipcSent", "ipcReceived", "signalsCount", "voluntaryContextSwitches", "involuntaryContextSwitches",
	} {
		p.Set(usage, counter, 0) // as Node gives where the system does not count them
	}
	return usage
}

// newMemoryUsage measures the Go heap, which all processes of a sandbox and its files share.
func (p *Process) newMemoryUsage() *goja.Object {
	usage := p.Function("memoryUsage", 0, func(goja.FunctionCall) goja.Value {
		stats := memoryStats()
		return p.Record("rss", stats.Sys, "heapTotal", stats.HeapSys, "heapUsed", stats.HeapAlloc, "external", 0, "arrayBuffers", 0)
	})
	p.Method(usage, "rss", 0, func(goja.FunctionCall) goja.Value { return p.ToValue(memoryStats().Sys) })
	return usage
}

func memoryStats() *runtime.MemStats {
	stats := new(runtime.MemStats)
	runtime.ReadMemStats(stats)
	return stats
}

// memoryLimit returns how much memory there is, or how much of it is left.
func memoryLimit(left bool) int64 {
	const wasmAddressSpace = 1 << 32
	limit := min(debug.SetMemoryLimit(-1), wasmAddressSpace)
	if left {
		limit -= int64(memoryStats().HeapAlloc)
	}
	return limit
}

func collectGarbage(goja.FunctionCall) goja.Value {
	runtime.GC()
	return realm.Undefined
}
