package loader

import (
	"github.com/dop251/goja"

	"nodeglass/loader/engine"
	"nodeglass/loader/realm"
)

// This file shows imports to the hooks of module.registerHooks.

func (m *Modules) resolveImportHooked(request engine.ModuleRequest, parentURL string) resolution {
	context := m.Record("parentURL", m.unlessEmpty(parentURL), "importAttributes", m.attributesObject(request.Attributes),
		"conditions", m.Strings(m.conditions("import")))
	last := m.Function("defaultResolve", 2, m.DefaultResolve)
	result := m.Invoke(m.hooks, "resolve", m.String(request.Specifier), context, last)
	found := resolution{realm.Get(result, "url").String(), plainText(realm.Get(result, "format")), request.Attributes}
	if changed := realm.Get(result, "importAttributes"); realm.IsObject(changed) {
		found.attributes = attributesOf(changed)
	}
	return found
}

func (m *Modules) loadImportHooked(found resolution) loadedSource {
	context := m.Record("format", m.unlessEmpty(found.format), "importAttributes", m.attributesObject(found.attributes),
		"conditions", m.Strings(m.conditions("import")))
	last := m.Function("defaultLoad", 2, m.DefaultLoad)
	result := m.Invoke(m.hooks, "load", m.String(found.url), context, last, m.ToValue(true))
	source := loadedSource{url: found.url, format: realm.Get(result, "format").String()}
	if text, given := realm.Get(result, "source").(goja.String); given {
		source.text = engine.SourceText(text)
	} else if source.format == "commonjs" {
		source.text = m.readImported(m.filenameOf(found.url))
	}
	return source
}

// DefaultResolve is the step that follows the last resolve hook of an import.
func (m *Modules) DefaultResolve(call goja.FunctionCall) goja.Value {
	context := call.Argument(1)
	parentURL := m.Or(realm.Get(context, "parentURL"), "").String()
	found := m.resolveImportCached(call.Argument(0).String(), parentURL, m.hookConditions(context, "import"))
	return m.Assign(m.CreateObject(nil), "url", found.url, "format", m.unlessEmpty(found.format))
}

// DefaultLoad is the step that follows the last load hook of an import.
func (m *Modules) DefaultLoad(call goja.FunctionCall) goja.Value {
	context := call.Argument(1)
	source := m.loadImportUnhooked(resolution{
		call.Argument(0).String(), plainText(realm.Get(context, "format")), attributesOf(realm.Get(context, "importAttributes")),
	})
	result := m.Assign(m.CreateObject(nil), "format", source.format, "responseURL", source.url, "source", realm.Null)
	if source.format != "builtin" {
		m.Set(result, "source", m.Buffer([]byte(source.text)))
	}
	return result
}

// hookConditions returns the conditions that a resolve hook has passed on.
func (m *Modules) hookConditions(context goja.Value, kind string) []string {
	conditions := realm.Get(context, "conditions")
	if goja.IsUndefined(conditions) {
		return m.conditions(kind)
	}
	if !engine.IsArray(conditions) {
		panic(m.InvalidArgValue("conditions", conditions, "expected an array"))
	}
	return realm.StringItems(conditions)
}

func (m *Modules) unlessEmpty(text string) goja.Value {
	return choose(text == "", realm.Undefined, m.String(text))
}

func (m *Modules) attributesObject(attributes importAttributes) *goja.Object {
	object := m.CreateObject(nil)
	for _, pair := range attributes {
		m.Set(object, pair[0], pair[1])
	}
	return object
}

func attributesOf(v goja.Value) (attributes importAttributes) {
	if object, ok := v.(*goja.Object); ok {
		for _, key := range object.Keys() {
			attributes = append(attributes, [2]string{key, realm.Get(object, key).String()})
		}
	}
	return attributes
}
