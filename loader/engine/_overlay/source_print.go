package goja

import (
	"math/big"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/token"
)

const intermediateValue = "(intermediate value)"

// printDepthLimit bounds the work for each call in a long chain. Its far end is left unnamed.
const printDepthLimit = 40

// printed writes an expression as V8 does in `x is not a function`.
func (c *compiler) printed(e ast.Expression) string {
	if length := plainPathLength(e, 0); length > 0 {
		// Most callees are written as they are printed, and need no string of their own.
		if start, end := offsetOf(e.Idx0()), offsetOf(e.Idx1()); end-start == length && end <= len(c.p.src.Source()) {
			return c.p.src.Source()[start:end]
		}
	}
	var p expressionPrinter
	p.print(e, 0)
	return p.String()
}

// plainPathLength returns the length of an expression like a.b.c, or 0 for any other.
func plainPathLength(e ast.Expression, depth int) int {
	switch e := e.(type) {
	case *ast.Identifier:
		return len(e.Name)
	case *ast.ThisExpression:
		return len("this")
	case *ast.DotExpression:
		if depth < printDepthLimit {
			if left := plainPathLength(e.Left, depth+1); left > 0 {
				return left + 1 + len(e.Identifier.Name)
			}
		}
	}
	return 0
}

type expressionPrinter struct{ strings.Builder }

func (p *expressionPrinter) write(parts ...string) {
	for _, part := range parts {
		p.WriteString(part)
	}
}

func (p *expressionPrinter) list(open string, items []ast.Expression, separator, closing string, depth int) {
	p.write(open)
	for i, item := range items {
		if i > 0 {
			p.write(separator)
		}
		p.print(item, depth)
	}
	p.write(closing)
}

func (p *expressionPrinter) print(e ast.Expression, depth int) {
	if depth++; depth > printDepthLimit {
		e = nil
	}
	switch e := e.(type) {
	case *ast.Identifier:
		p.write(e.Name.String())
	case *ast.ThisExpression:
		p.write("this")
	case *ast.DotExpression:
		p.member(e.Left, e.Identifier.Name.String(), depth)
	case *ast.PrivateDotExpression:
		p.print(e.Left, depth)
		p.write("[#", e.Identifier.Name.String(), "]")
	case *ast.BracketExpression:
		p.element(e, depth)
	case *ast.Optional:
		p.print(e.Expression, depth)
	case *ast.CallExpression:
		p.print(e.Callee, depth)
		p.write("(...)")
	case *ast.AssignExpression:
		p.print(e.Left, depth)
	case *ast.SequenceExpression:
		p.list("(", e.Sequence, " , ", ")", depth)
	case *ast.BinaryExpression:
		p.binary(e, depth)
	case *ast.UnaryExpression:
		p.unary(e, depth)
	case *ast.SpreadElement:
		p.list("(...", []ast.Expression{e.Expression}, "", ")", depth)
	case *ast.ConditionalExpression:
		p.write(strings.Repeat(intermediateValue, 3))
	default:
		p.literal(e, depth)
	}
}

func (p *expressionPrinter) literal(e ast.Expression, depth int) {
	switch e := e.(type) {
	case *ast.NullLiteral:
		p.write("null")
	case *ast.BooleanLiteral:
		p.write(e.Literal)
	case *ast.RegExpLiteral:
		p.write(e.Literal)
	case *ast.StringLiteral:
		p.write(`"`, e.Value.String(), `"`)
	case *ast.NumberLiteral:
		switch number := e.Value.(type) {
		case int64:
			p.write(intToValue(number).String())
		case float64:
			p.write(floatToValue(number).String())
		case *big.Int:
			p.write(intermediateValue)
		}
	case *ast.TemplateLiteral:
		if e.Tag != nil {
			p.list("", []ast.Expression{e.Tag}, "", "(...)", depth)
		} else if len(e.Expressions) == 0 {
			p.write(`"`, e.Elements[0].Parsed.String(), `"`)
		} else {
			p.list("", e.Expressions, "", "", depth)
		}
	case *ast.ArrayLiteral:
		p.list("[", e.Value, ",", "]", depth)
	case *ast.ObjectLiteral:
		p.write("{", strings.Repeat(intermediateValue, len(e.Value)), "}")
	default:
		p.write(intermediateValue)
	}
}

func (p *expressionPrinter) member(object ast.Expression, name string, depth int) {
	p.print(object, depth)
	if _, optional := object.(*ast.Optional); optional {
		p.write("?")
	}
	p.write(".", name)
}

func (p *expressionPrinter) element(e *ast.BracketExpression, depth int) {
	if key, ok := e.Member.(*ast.StringLiteral); ok {
		p.member(e.Left, key.Value.String(), depth)
		return
	}
	p.print(e.Left, depth)
	if _, optional := e.Left.(*ast.Optional); optional {
		p.write("?.")
	}
	p.list("[", []ast.Expression{e.Member}, "", "]", depth)
}

func (p *expressionPrinter) binary(e *ast.BinaryExpression, depth int) {
	operands := []ast.Expression{e.Left, e.Right}
	if e.Operator == token.NOT_EQUAL || e.Operator == token.STRICT_NOT_EQUAL {
		p.list("(!(", operands, " ="+e.Operator.String()[1:]+" ", "))", depth)
		return
	}
	for !e.Comparison && len(operands) < printDepthLimit {
		left, ok := operands[0].(*ast.BinaryExpression)
		if !ok || left.Operator != e.Operator {
			break
		}
		operands = append([]ast.Expression{left.Left, left.Right}, operands[1:]...)
	}
	p.list("(", operands, " "+e.Operator.String()+" ", ")", depth)
}

func (p *expressionPrinter) unary(e *ast.UnaryExpression, depth int) {
	operator, operand := e.Operator.String(), []ast.Expression{e.Operand}
	switch {
	case e.Postfix:
		p.list("(", operand, "", operator+")", depth)
	case e.Operator == token.TYPEOF || e.Operator == token.VOID || e.Operator == token.DELETE:
		p.list("("+operator+" ", operand, "", ")", depth)
	default:
		p.list("("+operator, operand, "", ")", depth)
	}
}
