package loader

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"nodeglass/loader/cache"
	"nodeglass/loader/realm"
)

// TypeStripper is the part of a Host that runs swc, the library that Node strips types with.
type TypeStripper interface {
	// StripTypes takes a stripRequest and gives a stripReply, both as JSON. It may block.
	StripTypes(ctx context.Context, request string) (reply string, err error)
}

// stripRequest holds a source and swc's options.
type stripRequest struct {
	Source    string `json:"source"`
	Filename  string `json:"filename"`
	Mode      string `json:"mode"`
	SourceMap bool   `json:"sourceMap"`
	// These are fixed, and as Node has them.
	DeprecatedTSModuleAsError bool           `json:"deprecatedTsModuleAsError"`
	Transform                 map[string]any `json:"transform"`
}

// stripReply holds what swc returned or threw.
type stripReply struct {
	Output  struct{ Code, Map string }
	Failure *struct {
		Code, Message, Snippet, Filename string
		StartLine                        int
	}
}

// strippedSource is the kind of stripped TypeScript in the code cache.
type strippedSource string

// stripTypes turns TypeScript into JavaScript, and its format into JavaScript's.
func (m *Modules) stripTypes(filename, source, format string) (string, string) {
	language, isTypeScript := strings.CutSuffix(format, "typescript")
	if isTypeScript {
		source = m.stripModuleTypes(filename, source)
	}
	return source, strings.TrimSuffix(language, "-")
}

// stripModuleTypes replaces the types with spaces, so that every position stays as it was.
func (m *Modules) stripModuleTypes(filename, source string) string {
	if isInNodeModules(filename) {
		panic(m.Coded(realm.Error, "ERR_UNSUPPORTED_NODE_MODULES_TYPE_STRIPPING",
			`Stripping types is currently unsupported for files under node_modules, for "%s"`, filename))
	}
	if m.Options.On("experimental-transform-types") {
		m.warnOfExperiment("Transform Types")
		return m.runStripper(stripRequest{Source: source, Filename: filename, Mode: "transform", SourceMap: true})
	}
	stripped, _ := cache.Compiled(filename, source, func() (strippedSource, error) {
		return strippedSource(m.runStripper(stripRequest{Source: source, Filename: filename, Mode: "strip-only"})), nil
	})
	return string(stripped)
}

func (m *Modules) warnOfExperiment(feature string) {
	m.Invoke(m.Builtin("internal/warnings"), "emitExperimentalWarning", m.String(feature))
}

// runStripper returns the JavaScript, with its source map inline if one was asked for.
func (m *Modules) runStripper(request stripRequest) string {
	stripper, available := m.Host.(TypeStripper)
	if !available {
		panic(m.Unsupported("TypeScript", "this sandbox has no type stripper"))
	}
	request.DeprecatedTSModuleAsError = true
	request.Transform = map[string]any{"verbatimModuleSyntax": true, "nativeClassProperties": true, "noEmptyExport": true, "importNotUsedAsValues": "preserve"}
	question, err := json.Marshal(request)
	realm.Must(err)
	answer, err := stripper.StripTypes(m.Context(), string(question))
	var reply stripReply
	if m.checkStopped(); err == nil {
		err = json.Unmarshal([]byte(answer), &reply)
	}
	if err != nil {
		panic(m.Coded(realm.Error, "ERR_NO_TYPESCRIPT", "The TypeScript stripper is not available: %v", err))
	}
	if failure := reply.Failure; failure != nil {
		code := choose(failure.Code == "UnsupportedSyntax", "ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX", "ERR_INVALID_TYPESCRIPT_SYNTAX")
		thrown := m.Coded(realm.SyntaxError, code, "%s", failure.Message)
		panic(m.Assign(thrown, "stack", fmt.Sprintf("%s:%d\n%s\n%s", failure.Filename, failure.StartLine, failure.Snippet, realm.Get(thrown, "stack"))))
	}
	if reply.Output.Map == "" {
		return reply.Output.Code
	}
	return reply.Output.Code + "\n\n//# sourceMappingURL=data:application/json;base64," + base64.StdEncoding.EncodeToString([]byte(reply.Output.Map))
}

// stripTypeScriptTypes is module.stripTypeScriptTypes(code, options).
func (m *Modules) stripTypeScriptTypes(call goja.FunctionCall) goja.Value {
	m.warnOfExperiment("stripTypeScriptTypes")
	request := stripRequest{Source: m.WantString(call.Argument(0), "code")}
	options := m.WantObject(m.Or(call.Argument(1), m.NewObject()), "options")
	mode, sourceMap := m.Or(realm.Get(options, "mode"), "strip"), m.Or(realm.Get(options, "sourceMap"), false)
	m.WantOneOf(mode, "options.mode", m.String("strip"), m.String("transform"))
	request.SourceMap = m.WantBoolean(sourceMap, "options.sourceMap")
	request.Filename = m.WantString(m.Or(realm.Get(options, "sourceUrl"), ""), "options.sourceUrl")
	if request.Mode = mode.String(); request.Mode == "strip" {
		m.WantOneOf(sourceMap, "options.sourceMap", m.ToValue(false), realm.Undefined)
		request.Mode = "strip-only"
	}
	code := m.runStripper(request)
	if !request.SourceMap && request.Filename != "" {
		code += "\n\n//# sourceURL=" + request.Filename
	}
	return m.String(code)
}
