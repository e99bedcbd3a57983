package vm

import (
	"strconv"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// The referrer of code compiled here is this prefix, and then the index of its importer if it has one.
const referrerPrefix = "\x00vm:"

// imports holds the importModuleDynamically callbacks, as options.js has wrapped them.
type imports []goja.Value

func (i *imports) referrerFor(s source) string {
	switch {
	case engine.IsFunction(s.importer):
		*i = append(*i, s.importer)
		return referrerPrefix + strconv.Itoa(len(*i)-1)
	case realm.IsNullish(s.importer):
		return referrerPrefix
	}
	return s.filename // USE_MAIN_CONTEXT_DEFAULT_LOADER
}

func (b *binding) interceptImports() {
	mainImporter := engine.Importer(b.Runtime)
	engine.SetImporter(b.Runtime, func(referrer string, request engine.ModuleRequest) *goja.Object {
		suffix, ours := strings.CutPrefix(referrer, referrerPrefix)
		if !ours {
			return mainImporter(referrer, request)
		}
		index, err := strconv.Atoi(suffix)
		if err != nil {
			panic(b.Coded(realm.TypeError, "ERR_VM_DYNAMIC_IMPORT_CALLBACK_MISSING", "A dynamic import callback was not specified."))
		}
		return b.Call(b.imports[index], realm.Undefined, b.describeRequest(request)).(*goja.Object)
	})
}

func (b *binding) describeRequest(request engine.ModuleRequest) goja.Value {
	attributes, phase := b.CreateObject(nil), "evaluation"
	for _, attribute := range request.Attributes {
		b.Define(attributes, attribute[0], attribute[1], realm.Plain)
	}
	if request.SourcePhase {
		phase = "source"
	}
	return b.Freeze(b.Assign(b.CreateObject(nil), "specifier", request.Specifier, "attributes", b.Freeze(attributes), "phase", phase))
}
