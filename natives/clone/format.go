package clone

// The tags of V8's serialization format, so that v8.serialize here and in Node can read each other.
const (
	formatVersion = 15

	tagVersion   = 0xFF
	tagPadding   = 0
	tagUndefined = '_'
	tagNull      = '0'
	tagTrue      = 'T'
	tagFalse     = 'F'
	tagInt32     = 'I'
	tagUint32    = 'U'
	tagDouble    = 'N'
	tagBigInt    = 'Z'
	tagUTF8      = 'S'
	tagLatin1    = '"'
	tagUTF16     = 'c'
	tagReference = '^' // to an earlier object, by its number

	tagObject, tagObjectEnd = 'o', '{'
	tagSparse, tagSparseEnd = 'a', '@'
	tagDense, tagDenseEnd   = 'A', '$'
	tagMap, tagMapEnd       = ';', ':'
	tagSet, tagSetEnd       = '\'', ','
	tagHole                 = '-'

	tagDate        = 'D'
	tagRegExp      = 'R'
	tagBoxedTrue   = 'y'
	tagBoxedFalse  = 'x'
	tagBoxedNumber = 'n'
	tagBoxedBigInt = 'z'
	tagBoxedString = 's'

	tagBuffer            = 'B'
	tagResizableBuffer   = '~'
	tagTransferredBuffer = 't'
	tagSharedBuffer      = 'u'
	tagView              = 'V' // follows its buffer
	tagHost              = '\\'

	tagError                                    = 'r'
	tagMessage, tagStack, tagCause, tagErrorEnd = 'm', 's', 'c', '.'
)

// The flags of a view.
const (
	viewTracksLength = 1
	viewOfResizable  = 2
)

// regExpFlags are in the order of their bits.
const regExpFlags = "gimyusldv"

// classTags gives each of some classes the letter at its position.
type classTags struct {
	letters string
	classes []string
}

var (
	errorTags = classTags{"ERFSTU", []string{"EvalError", "RangeError", "ReferenceError", "SyntaxError", "TypeError", "URIError"}}
	viewTags  = classTags{"bBCwWdDhfFqQ?", []string{
		"Int8Array", "Uint8Array", "Uint8ClampedArray", "Int16Array", "Uint16Array", "Int32Array", "Uint32Array",
		"Float16Array", "Float32Array", "Float64Array", "BigInt64Array", "BigUint64Array", "DataView",
	}}
)
