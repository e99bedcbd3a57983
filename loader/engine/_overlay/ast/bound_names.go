package ast

// BoundNames visits each identifier that a binding target declares.
func BoundNames(target Expression, visit func(*Identifier)) {
	switch target := target.(type) {
	case *Identifier:
		visit(target)
	case *AssignExpression:
		BoundNames(target.Left, visit)
	case *PropertyShort:
		visit(&target.Name)
	case *PropertyKeyed:
		BoundNames(target.Value, visit)
	case *ObjectPattern:
		for _, property := range target.Properties {
			BoundNames(property, visit)
		}
		BoundNames(target.Rest, visit)
	case *ArrayPattern:
		for _, element := range target.Elements {
			BoundNames(element, visit)
		}
		BoundNames(target.Rest, visit)
	}
}
