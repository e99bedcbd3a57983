package os

import (
	"math"

	"github.com/dop251/goja"

	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

// getPriority and setPriority keep a number for the process itself. Scheduling takes no notice of it.
func (m *module) getPriority(call goja.FunctionCall) goja.Value {
	m.wantSelf(m.pid(m.Or(call.Argument(0), 0)), "uv_os_getpriority")
	return m.ToValue(m.priority)
}

func (m *module) setPriority(call goja.FunctionCall) goja.Value {
	const syscall = "uv_os_setpriority"
	pidArgument, priorityArgument := call.Argument(0), call.Argument(1)
	if goja.IsUndefined(priorityArgument) {
		pidArgument, priorityArgument = m.ToValue(0), pidArgument
	}
	pid, priority := m.pid(pidArgument), m.WantInteger(priorityArgument, "priority", -20, 19)
	m.wantSelf(pid, syscall)
	if priority < m.priority { // only root may raise one
		panic(m.systemError(vfs.EACCES, syscall))
	}
	m.priority = priority
	return realm.Undefined
}

func (m *module) pid(v goja.Value) int {
	return int(m.WantInteger(v, "pid", math.MinInt32, math.MaxInt32))
}

func (m *module) wantSelf(pid int, syscall string) {
	switch {
	case pid == 0 || pid == m.PID:
	case pid > 0 && m.Kill != nil && m.Kill(pid, 0) == nil:
		panic(m.Unsupported("The priority of another process", "a sandbox has no scheduler"))
	default:
		panic(m.systemError(vfs.ESRCH, syscall))
	}
}

func (m *module) systemError(errno vfs.Errno, syscall string) *goja.Object {
	info := m.Record("errno", -int(errno), "code", errno.Code(), "message", errno.Error(), "syscall", syscall)
	return SystemError(m.Process, "ERR_SYSTEM_ERROR", "A system error occurred", info)
}
