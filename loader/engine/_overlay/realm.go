package goja

func (vm *vm) enterRealm(r *Runtime) {
	if r != vm.r && r != nil {
		vm.r = r
	}
}
