package goja

import "github.com/dop251/goja/unistring"

func init() {
	provide("NewCheckedDynamicObject", func(r *Runtime, d DynamicObject, check func(PropertyDescriptor)) *Object {
		o := r.NewDynamicObject(d)
		o.self = &checkedDynamicObject{o.self.(*dynamicObject), check}
		return o
	})
}

type checkedDynamicObject struct {
	*dynamicObject
	check func(PropertyDescriptor)
}

func (o *checkedDynamicObject) defineOwnPropertyStr(name unistring.String, descriptor PropertyDescriptor, throw bool) bool {
	o.check(descriptor)
	return o.dynamicObject.defineOwnPropertyStr(name, descriptor, throw)
}
