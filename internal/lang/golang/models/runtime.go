package models

import "runtime"

//cosym:model cosym/models.nilPanic
func runtimeNilPanic() any { return new(runtime.PanicNilError) }

//cosym:model cosym/models.isNilPanic
func isRuntimeNilPanic(value any) bool {
	_, is := value.(*runtime.PanicNilError)
	return is
}

//cosym:model (*runtime.PanicNilError).Error
func panicNilText(*runtime.PanicNilError) string {
	return "runtime error: panic called with nil argument"
}

//cosym:model runtime.KeepAlive
func keepAlive(any) {}

//cosym:model runtime.GC runtime.Gosched
func nothing() {}
