package goja

import (
	"sort"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/token"
)

// mark gives the next instruction a position, and a subject: the source that its errors speak of.
// As in V8, the first instruction of a statement keeps the statement's position.
func (p *Program) mark(offset int, subject string) {
	if count := len(p.srcMap); count > 0 {
		last := &p.srcMap[count-1]
		if last.pc == len(p.code) {
			if !last.startsStatement {
				last.srcPos = offset
			}
			last.subject = subject
			return
		}
		if last.srcPos == offset && subject == "" {
			return
		}
	}
	p.srcMap = append(p.srcMap, srcMapItem{pc: len(p.code), srcPos: offset, subject: subject})
}

// markSubject gives the next instruction a subject, at the position reached so far.
func (p *Program) markSubject(subject string) {
	if count := len(p.srcMap); count > 0 {
		p.mark(p.srcMap[count-1].srcPos, subject)
	}
}

func (c *compiler) markStatement(statement ast.Statement) {
	switch statement := statement.(type) {
	case *ast.ReturnStatement:
		if statement.Return == 0 { // the body of an arrow function
			return
		}
	case *ast.ExpressionStatement, *ast.ThrowStatement, *ast.IfStatement, *ast.SwitchStatement, *ast.WithStatement, *ast.BranchStatement:
	default:
		return
	}
	item := srcMapItem{pc: len(c.p.code), srcPos: offsetOf(statement.Idx0()), startsStatement: true}
	if count := len(c.p.srcMap); count > 0 && c.p.srcMap[count-1].pc == item.pc {
		c.p.srcMap = c.p.srcMap[:count-1]
	}
	c.p.srcMap = append(c.p.srcMap, item)
}

// subject returns what the compiler noted for the instruction that is running.
func (vm *vm) subject() string {
	if vm.prg == nil {
		return ""
	}
	items := vm.prg.srcMap
	i := sort.Search(len(items), func(i int) bool { return items[i].pc >= vm.pc })
	if i < len(items) && items[i].pc == vm.pc {
		return items[i].subject
	}
	return ""
}

func offsetOf(idx file.Idx) int { return int(idx) - 1 }

// operatorAfter returns the place of the token that follows an operand and its parentheses.
func (c *compiler) operatorAfter(operand ast.Expression) file.Idx {
	source := c.p.src.Source()
	rest := source[min(offsetOf(operand.Idx1()), len(source)):]
	for {
		switch {
		case rest != "" && (rest[0] <= ' ' || rest[0] == ')'):
			rest = rest[1:]
		case strings.HasPrefix(rest, "//"):
			_, rest, _ = strings.Cut(rest, "\n")
		case strings.HasPrefix(rest, "/*"):
			_, rest, _ = strings.Cut(rest[2:], "*/")
		default:
			return file.Idx(len(source) - len(rest) + 1)
		}
	}
}

// callPosition is the callee's last name if the arguments follow it at once, else their parenthesis.
func (c *compiler) callPosition(call *ast.CallExpression) file.Idx {
	var name *ast.Identifier
	switch callee := call.Callee.(type) {
	case *ast.SuperExpression:
		return callee.Idx
	case *ast.Identifier:
		name = callee
	case *ast.DotExpression:
		name = &callee.Identifier
		if keyword, _ := token.IsKeyword(string(name.Name)); keyword != 0 && !token.IsUnreservedWord(keyword) {
			return call.LeftParenthesis
		}
	default:
		return call.LeftParenthesis
	}
	if end := name.Idx1(); end < call.LeftParenthesis && c.p.src.Source()[offsetOf(end)] == ')' {
		return call.LeftParenthesis
	}
	return name.Idx
}

// expressionPosition is where V8 reports an expression as a whole.
func (c *compiler) expressionPosition(e ast.Expression) int {
	switch e := e.(type) {
	case *ast.CallExpression:
		return offsetOf(c.callPosition(e))
	case *ast.DotExpression:
		return offsetOf(e.Identifier.Idx)
	case *ast.BracketExpression:
		return offsetOf(e.LeftBracket)
	}
	return offsetOf(e.Idx0())
}

// storeAt has a failed assignment to target reported at the operator.
func storeAt(target compiledExpr, operator file.Idx) {
	switch target := target.(type) {
	case *compiledIdentifierExpr:
		target.store = operator
	case *compiledDotExpr:
		target.offset = offsetOf(operator)
	case *compiledBracketExpr:
		target.offset = offsetOf(operator)
	case *compiledPrivateDotExpr:
		target.offset = offsetOf(operator)
	}
}

func (e *compiledIdentifierExpr) markLoad() { e.c.p.mark(e.offset, e.name.String()) }

func (e *compiledIdentifierExpr) markStore() {
	offset := e.offset
	if e.store != 0 {
		offset = offsetOf(e.store)
	}
	e.c.p.mark(offset, e.name.String())
}

// inferName lets a stack trace call an anonymous function by the property it is assigned to.
func (c *compiler) inferName(value compiledExpr, target ast.Expression) {
	function, ok := value.(*compiledFunctionLiteral)
	if !ok {
		return
	}
	name := ""
	for target != nil {
		part := ""
		switch e := target.(type) {
		case *ast.DotExpression:
			part, target = e.Identifier.Name.String(), e.Left
		case *ast.BracketExpression:
			part, target = "<computed>", e.Left
			if key, ok := e.Member.(*ast.StringLiteral); ok {
				part = key.Value.String()
			}
		case *ast.Identifier:
			part, target = e.Name.String(), nil
		default:
			target = nil
		}
		if part != "" && part != "prototype" {
			name = strings.TrimSuffix(part+"."+name, ".")
		}
	}
	if outer := c.p.funcName; name != "" && outer != "" && outer[0] >= 'A' && outer[0] <= 'Z' {
		name = outer.String() + "." + name
	}
	function.inferredName = name
}
