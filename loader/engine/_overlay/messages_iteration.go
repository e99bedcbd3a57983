package goja

import (
	"strings"

	"github.com/dop251/goja/ast"
)

// iteratorMethod returns v[Symbol.iterator], which must be a function.
func (r *Runtime) iteratorMethod(v Value) func(FunctionCall) Value {
	if !isNullish(v) {
		if method, ok := assertCallable(r.getV(v, SymIterator)); ok {
			return method
		}
	}
	panic(r.vm.notIterable(v))
}

func (vm *vm) notIterable(v Value) typeError {
	subject := vm.subject()
	switch vm.instruction(0).(type) {
	case _pushSpread:
		if !isNullish(v) {
			return "Spread syntax requires ...iterable[Symbol.iterator] to be a function"
		}
		return newTypeError("%s is not iterable (cannot read property %s)", subject, v)
	case _iterateAsyncP:
		if isNullish(v) {
			return cannotRead(v, SymAsyncIterator)
		}
		return notIterableSource(subject, "async iterable")
	case _iterate, _iterateP, _pushArraySpread:
		if subject != "" {
			return notIterableSource(subject, "iterable")
		}
	}
	return newTypeError("%s is not iterable (cannot read property Symbol(Symbol.iterator))", showTyped(v))
}

func notIterableSource(source, kind string) typeError {
	if callee, isCall := strings.CutSuffix(source, "(...)"); isCall {
		return newTypeError("%s is not a function or its return value is not %s", callee, kind)
	}
	return newTypeError("%s is not %s", source, kind)
}

// markIterable names the expression that the next instruction iterates over.
func (c *compiler) markIterable(source ast.Expression) {
	c.p.mark(c.expressionPosition(source), c.printedIterable(source))
}

func (c *compiler) printedIterable(source ast.Expression) string {
	if construct, ok := source.(*ast.NewExpression); ok {
		return c.printed(construct.Callee) + "(...)"
	}
	return c.printed(source)
}

// destructured tells a pattern where its value came from. A nested pattern has the zero value.
type destructured struct {
	source ast.Expression
	// name is V8's for a value that has no source, such as ".for".
	name        string
	isParameter bool
}

// markArrayPattern prepares the error of the instruction that starts to iterate for a pattern.
func (c *compiler) markArrayPattern(pattern *ast.ArrayPattern) {
	from := c.destructuring
	c.destructuring = destructured{}
	switch source := from.source.(type) {
	case nil:
		c.p.mark(offsetOf(pattern.Idx0()), from.name)
	case *ast.DotExpression, *ast.BracketExpression:
		c.p.mark(offsetOf(source.Idx0()), "")
	default:
		c.p.mark(offsetOf(source.Idx0()), c.printedIterable(source))
	}
}

// checkDestructurable fails an object pattern whose value is undefined or null.
type checkDestructurable struct {
	source, key string
	isParameter bool
}

func (c *compiler) emitObjectPatternCheck(pattern *ast.ObjectPattern) {
	from := c.destructuring
	c.destructuring = destructured{}
	check := &checkDestructurable{source: from.name, isParameter: from.isParameter}
	if from.source != nil {
		check.source = c.printed(from.source)
	}
	at, hasDefault := pattern.Idx0(), false
	if len(pattern.Properties) > 0 {
		switch first := pattern.Properties[0].(type) {
		case *ast.PropertyShort:
			at, check.key, hasDefault = first.Name.Idx, first.Name.Name.String(), first.Initializer != nil
		case *ast.PropertyKeyed:
			if !first.Computed {
				at, check.key = first.Value.Idx0(), strings.Trim(c.printed(first.Key), `"`)
				_, hasDefault = first.Value.(*ast.AssignExpression)
			}
		}
	} else if pattern.Rest != nil {
		at = pattern.Rest.Idx0()
	}
	if hasDefault {
		check.source, check.isParameter = "", false
	}
	c.p.mark(offsetOf(at), "")
	c.emit(check)
}

func (check *checkDestructurable) exec(vm *vm) {
	v := vm.peek()
	switch {
	case !isNullish(v):
		vm.pc++
	case check.key == "":
		vm.throw(newTypeError("Cannot destructure '%s' as it is %s.", orElse(check.source, showTyped(v)), v))
	case check.source == "" && !check.isParameter:
		vm.throw(cannotRead(v, newStringValue(check.key)))
	default:
		vm.throw(newTypeError("Cannot destructure property '%s' of '%s' as it is %s.", check.key, orElse(check.source, showTyped(v)), v))
	}
}
