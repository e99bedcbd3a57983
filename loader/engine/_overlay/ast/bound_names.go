package ast

// BoundNames visits each identifier that a binding target declares, outer ones first. It does not
// recurse, as a pattern may be nested deeper than a browser's stack allows.
func BoundNames(target Expression, visit func(*Identifier)) {
	for queue := []Expression{target}; len(queue) > 0; queue = queue[1:] {
		switch target := queue[0].(type) {
		case *Identifier:
			visit(target)
		case *AssignExpression:
			queue = append(queue, target.Left)
		case *PropertyShort:
			visit(&target.Name)
		case *PropertyKeyed:
			queue = append(queue, target.Value)
		case *ObjectPattern:
			for _, property := range target.Properties {
				queue = append(queue, property)
			}
			queue = append(queue, target.Rest)
		case *ArrayPattern:
			queue = append(append(queue, target.Elements...), target.Rest)
		}
	}
}
