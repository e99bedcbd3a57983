package token

// keywordShapes has a bit for the first letter and the length of each keyword.
var keywordShapes = func() (shapes [256]uint16) {
	for word := range keywordTable {
		shapes[word[0]] |= 1 << len(word)
	}
	return shapes
}()

// mayBeKeyword rules most names out without hashing them.
func mayBeKeyword(name string) bool {
	return name != "" && keywordShapes[name[0]]&(1<<len(name)) != 0
}
