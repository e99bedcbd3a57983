// Package natives lists Node's built-in modules. Each has a folder here.
package natives

import (
	"nodeglass/loader"
	"nodeglass/natives/assert"
	"nodeglass/natives/asynchooks"
	"nodeglass/natives/buffer"
	"nodeglass/natives/childprocess"
	"nodeglass/natives/console"
	"nodeglass/natives/crypto"
	"nodeglass/natives/diagnostics"
	"nodeglass/natives/domexception"
	"nodeglass/natives/events"
	"nodeglass/natives/fetch"
	"nodeglass/natives/fs"
	"nodeglass/natives/http"
	"nodeglass/natives/intl"
	"nodeglass/natives/net"
	"nodeglass/natives/os"
	"nodeglass/natives/path"
	"nodeglass/natives/perf"
	"nodeglass/natives/querystring"
	"nodeglass/natives/stream"
	"nodeglass/natives/stringdecoder"
	"nodeglass/natives/testrunner"
	"nodeglass/natives/timers"
	"nodeglass/natives/tty"
	"nodeglass/natives/unsupported"
	"nodeglass/natives/url"
	"nodeglass/natives/util"
	"nodeglass/natives/util/colors"
	"nodeglass/natives/util/inspect"
	"nodeglass/natives/vm"
	"nodeglass/natives/webassembly"
	"nodeglass/natives/webstreams"
	"nodeglass/natives/worker"
	"nodeglass/natives/zlib"
)

// Table holds every built-in module.
var Table = loader.NewTable(
	assert.Package,
	asynchooks.Package,
	buffer.Package,
	childprocess.Package,
	colors.Package,
	console.Package,
	crypto.Package,
	diagnostics.Package,
	domexception.Package,
	events.Package,
	fetch.Package,
	fs.Package,
	http.Package,
	inspect.Package,
	intl.Package,
	net.Package,
	os.Package,
	path.Package,
	perf.Package,
	querystring.Package,
	stream.Package,
	stringdecoder.Package,
	timers.Package,
	tty.Package,
	testrunner.Package,
	unsupported.Package,
	url.Package,
	util.Package,
	vm.Package,
	webstreams.Package,
	webassembly.Package,
	worker.Package,
	zlib.Package,
)
