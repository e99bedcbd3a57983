package parser

import "github.com/dop251/goja/ast"

// parseFieldInitializer parses what runs as a method of its own, so it cannot await or yield for
// the function or module around the class.
func (self *_parser) parseFieldInitializer() ast.Expression {
	inAsync, allowYield := self.scope.inAsync, self.scope.allowYield
	self.scope.inAsync, self.scope.allowYield = false, false
	initializer := self.parseAssignmentExpression()
	self.scope.inAsync, self.scope.allowYield = inAsync, allowYield
	return initializer
}
