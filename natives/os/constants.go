package os

import (
	"cmp"
	"slices"

	"github.com/dop251/goja"

	"nodeglass/loader"
	"nodeglass/loader/realm"
	"nodeglass/vfs"
)

// Constant is a member of os.constants or fs.constants.
type Constant struct {
	Name  string
	Value int
}

// ConstantsObject returns an object with no prototype whose members cannot be changed.
func ConstantsObject(p *loader.Process, constants []Constant) *goja.Object {
	object := p.CreateObject(nil)
	for _, constant := range constants {
		p.Define(object, constant.Name, constant.Value, realm.Enumerable)
	}
	return object
}

func (m *module) constants() goja.Value {
	return m.Assign(ConstantsObject(m.Process, []Constant{{"UV_UDP_REUSEADDR", 4}}),
		"dlopen", ConstantsObject(m.Process, dlopenFlags),
		"errno", ConstantsObject(m.Process, errnos()),
		"signals", m.Freeze(ConstantsObject(m.Process, signals())),
		"priority", ConstantsObject(m.Process, priorities))
}

var dlopenFlags = []Constant{
	{"RTLD_LAZY", 1},
	{"RTLD_NOW", 2},
	{"RTLD_GLOBAL", 256},
	{"RTLD_LOCAL", 0},
	{"RTLD_DEEPBIND", 8},
}

var priorities = []Constant{
	{"PRIORITY_LOW", 19},
	{"PRIORITY_BELOW_NORMAL", 10},
	{"PRIORITY_NORMAL", 0},
	{"PRIORITY_ABOVE_NORMAL", -7},
	{"PRIORITY_HIGH", -14},
	{"PRIORITY_HIGHEST", -20},
}

func signals() (all []Constant) {
	aliases := map[string]string{"SIGABRT": "SIGIOT", "SIGIO": "SIGPOLL"}
	for signal := loader.Signal(1); signal.String() != ""; signal++ {
		all = append(all, Constant{signal.String(), int(signal)})
		if alias, ok := aliases[signal.String()]; ok {
			all = append(all, Constant{alias, int(signal)})
		}
	}
	return all
}

// errnos lists POSIX's errors: those that libuv knows, less those of Linux alone, and a few more.
func errnos() []Constant {
	notPOSIX := []vfs.Errno{
		vfs.ENONET, vfs.ESHUTDOWN, vfs.EHOSTDOWN, vfs.EREMOTEIO, vfs.ESOCKTNOSUPPORT, vfs.EUNATCH,
	}
	all := []Constant{
		{"EBADMSG", 74},
		{"ECHILD", 10},
		{"EDEADLK", 35},
		{"EDOM", 33},
		{"EDQUOT", 122},
		{"EIDRM", 43},
		{"EINPROGRESS", 115},
		{"EMULTIHOP", 72},
		{"ENETRESET", 102},
		{"ENOLCK", 37},
		{"ENOLINK", 67},
		{"ENOMSG", 42},
		{"ENOSR", 63},
		{"ENOSTR", 60},
		{"EOPNOTSUPP", 95},
		{"ESTALE", 116},
		{"ETIME", 62},
		{"EWOULDBLOCK", 11},
	}
	for _, errno := range vfs.Errnos() {
		if errno < vfs.EAI_ADDRFAMILY && !slices.Contains(notPOSIX, errno) {
			all = append(all, Constant{errno.Code(), int(errno)})
		}
	}
	slices.SortFunc(all, func(a, b Constant) int { return cmp.Compare(a.Name, b.Name) })
	return all
}
