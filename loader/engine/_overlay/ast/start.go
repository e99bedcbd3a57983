package ast

import "github.com/dop251/goja/file"

// start finds where an expression begins without recursion, since a chain may be thousands long.
func start(e Expression) file.Idx {
	for {
		switch node := e.(type) {
		case *BinaryExpression:
			e = node.Left
		case *DotExpression:
			e = node.Left
		case *BracketExpression:
			e = node.Left
		case *CallExpression:
			e = node.Callee
		case *Optional:
			e = node.Expression
		default:
			return e.Idx0()
		}
	}
}
