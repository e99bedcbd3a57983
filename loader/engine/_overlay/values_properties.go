package goja

type hostProperty = struct {
	Value          Value
	Getter, Setter *Object
	Enumerable     bool
}

func init() {
	provide("OwnKeys", func(o *Object, hidden bool) []Value {
		return o.self.symbols(hidden, o.self.stringKeys(hidden, nil))
	})
	provide("OwnStringKeys", func(o *Object, hidden bool) []Value { return o.self.stringKeys(hidden, nil) })
	provide("NonIndexKeys", nonIndexKeys)
	provide("OwnProperty", hostOwnProperty)
	provide("GetKey", func(o *Object, key Value) Value { return nilSafe(o.get(key, nil)) })
	provide("HasKey", (*Object).hasProperty)
	provide("DefineKey", createDataPropertyOrThrow)
	provide("Integer", func(n int) Value { return intToValue(int64(n)) })
	provide("Boolean", func(b bool) Value { return valueBool(b) })
	provide("Number", floatToValue)
}

// nonIndexKeys never lists the elements of an array, which may be millions.
func nonIndexKeys(o *Object, hidden bool) []Value {
	var keys []Value
	switch self := o.self.(type) {
	case *arrayObject:
		keys = self.baseObject.stringKeys(hidden, nil)
	case *sparseArrayObject:
		keys = self.baseObject.stringKeys(hidden, nil)
	case *typedArrayObject:
		keys = self.baseObject.stringKeys(hidden, nil)
	default:
		for _, key := range self.stringKeys(hidden, nil) {
			if strToGoIdx(key.string()) < 0 {
				keys = append(keys, key)
			}
		}
	}
	return o.self.symbols(hidden, keys)
}

func hostOwnProperty(o *Object, key Value) (hostProperty, bool) {
	switch property := o.getOwnProp(key).(type) {
	case nil:
		return hostProperty{}, false
	case *valueProperty:
		if property.accessor {
			return hostProperty{_undefined, property.getterFunc, property.setterFunc, property.enumerable}, true
		}
		return hostProperty{Value: nilSafe(property.value), Enumerable: property.enumerable}, true
	default:
		return hostProperty{Value: property, Enumerable: true}, true
	}
}
