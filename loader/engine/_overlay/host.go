package goja

var provided = map[string]any{}

// provide offers a function to the embedder, which looks it up by name.
func provide(name string, fn any) { provided[name] = fn }

// Provided returns the function offered under name, or nil. It does not use its receiver.
func (*Runtime) Provided(name string) any { return provided[name] }
