package goja

// V8 knows which constructor made each object, and util.inspect prints that when the prototypes
// do not tell. Only then is it noted here, in a private field that no class can name.
var makerField = &privateEnvType{numFields: 1}

func init() {
	provide("MakerOf", func(o *Object) Value {
		if base := o.self.base(); base != nil && base.privateElementsOf(makerField) != nil {
			return base.privateElementsOf(makerField).fields[0]
		}
		return _undefined
	})
}

func (o *baseObject) noteMaker(constructor Value) {
	if _, ok := constructor.(*Object); ok && o.privateElementsOf(makerField) == nil {
		o.getPrivateEnv(makerField, true).fields[0] = constructor
	}
}

// noteBareInstance sees to the instances of a function whose prototype is Object.create(null).
func noteBareInstance(instance, prototype, constructor *Object) {
	if base, ok := prototype.self.(*baseObject); ok && base.prototype == nil {
		instance.self.base().noteMaker(constructor)
	}
}

// noteOrphan sees to an object that is about to lose its prototype.
func (o *baseObject) noteOrphan() {
	base, ok := o.prototype.self.(*baseObject)
	if !ok || base.prototype != o.val.runtime.global.ObjectPrototype { // V8 forgets a subclass
		return
	}
	if property, found := hostOwnProperty(o.prototype, asciiString("constructor")); found {
		o.noteMaker(property.Value)
	}
}
