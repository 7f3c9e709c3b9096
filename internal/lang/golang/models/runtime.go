package models

import "runtime"

func panicValue(value any) any {
	if value == nil {
		return new(runtime.PanicNilError)
	}
	return value
}

//cosym:model (*runtime.PanicNilError).Error
func panicNilText(*runtime.PanicNilError) string {
	return "runtime error: panic called with nil argument"
}

//cosym:model runtime.KeepAlive
func keepAlive(any) {}

//cosym:model runtime.GC runtime.Gosched
func nothing() {}
