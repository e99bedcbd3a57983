package loader

import (
	"sync"

	"nodeglass/loader/engine"
)

const (
	requireFile = "node:internal/modules/cjs/loader"
	importFile  = "node:internal/modules/esm/loader"
	jobFile     = "node:internal/modules/esm/module_job"
)

// loaderSites says how the loader's functions appear in a stack trace: as Node's do, since
// packages find their caller by counting frames or by skipping those in node:internal.
var loaderSites = map[string]engine.CallSite{
	"runMain":          {Function: "Module.executeUserEntryPoint [as runMain]", File: "node:internal/modules/run_main", Line: 154, Column: 5},
	"require":          {Function: "require", File: "node:internal/modules/helpers", Line: 153, Column: 16},
	"require.resolve":  {Function: "require.resolve", File: "node:internal/modules/helpers", Line: 171, Column: 31},
	"module.require":   {Function: "Module.require", File: requireFile, Line: 1600, Column: 12},
	"main":             {File: "node:internal/main/run_main_module", Line: 33, Column: 47},
	"string":           {File: "node:internal/main/eval_string", Line: 71, Column: 3},
	"check":            {Function: "checkSyntax", File: "node:internal/main/check_syntax", Line: 76, Column: 3},
	"callLoad":         {Function: "wrapModuleLoad", File: requireFile, Line: 255, Column: 19},
	"_load":            {Function: "Module._load", File: requireFile, Line: 1379, Column: 12},
	"_resolveFilename": {Function: "Module._resolveFilename", File: requireFile, Line: 1500, Column: 15},
	"load":             {Function: "Module.load", File: requireFile, Line: 1577, Column: 32},
	"_extensions":      {Function: "Module._extensions..js", File: requireFile, Line: 1985, Column: 10},
	"_compile":         {Function: "Module._compile", File: requireFile, Line: 1854, Column: 14},
	"tick":             {Function: "process.processTicksAndRejections", File: "node:internal/process/task_queues", Line: 85, Column: 11},
	"import":           {Function: "ModuleLoader.getOrCreateModuleJob", File: importFile, Line: 603, Column: 12},
	"link":             {Function: "#asyncInstantiate", File: jobFile, Line: 327, Column: 21},
	"evaluate":         {Function: "ModuleJob.run", File: jobFile, Line: 439, Column: 25},
}

var loaderFrames = sync.OnceValue(func() map[string]engine.Frame {
	frames := map[string]engine.Frame{}
	for name, site := range loaderSites {
		frames[name] = engine.NewFrame(site)
	}
	return frames
})

func (m *Modules) inFrame(name string, body func()) {
	engine.InFrame(m.Runtime, loaderFrames()[name], body)
}
