package ast

// UsingKind says whether a const declaration was written as `using` or `await using`.
type UsingKind uint8

const (
	NotUsing UsingKind = iota
	Using
	AwaitUsing
)
