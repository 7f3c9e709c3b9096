package models

import (
	"sync"
	"unsafe"
)

// contents is the ordinary map that a concrete run keeps inside a sync.Map.
func contents(m *sync.Map) map[any]any {
	if m == nil {
		panic(nilDereference)
	}
	slot := firstPointerIn(m)
	if *slot == nil {
		*slot = unsafe.Pointer(&map[any]any{})
	}
	return *(*map[any]any)(*slot)
}

//cosym:concrete (*sync.Map).Load
func syncMapLoad(m *sync.Map, key any) (any, bool) {
	value, ok := contents(m)[key]
	return value, ok
}

//cosym:concrete (*sync.Map).Store
func syncMapStore(m *sync.Map, key, value any) { contents(m)[key] = value }

//cosym:concrete (*sync.Map).Delete
func syncMapDelete(m *sync.Map, key any) { delete(contents(m), key) }

//cosym:concrete (*sync.Map).Clear
func syncMapClear(m *sync.Map) { clear(contents(m)) }

//cosym:concrete (*sync.Map).Swap
func syncMapSwap(m *sync.Map, key, value any) (any, bool) {
	defer syncMapStore(m, key, value)
	return syncMapLoad(m, key)
}

//cosym:concrete (*sync.Map).LoadAndDelete
func syncMapLoadAndDelete(m *sync.Map, key any) (any, bool) {
	defer syncMapDelete(m, key)
	return syncMapLoad(m, key)
}

//cosym:concrete (*sync.Map).LoadOrStore
func syncMapLoadOrStore(m *sync.Map, key, value any) (any, bool) {
	if old, ok := syncMapLoad(m, key); ok {
		return old, true
	}
	syncMapStore(m, key, value)
	return value, false
}

//cosym:concrete (*sync.Map).CompareAndSwap
func syncMapCompareAndSwap(m *sync.Map, key, old, value any) bool {
	if current, ok := syncMapLoad(m, key); !ok || current != old {
		return false
	}
	syncMapStore(m, key, value)
	return true
}

//cosym:concrete (*sync.Map).CompareAndDelete
func syncMapCompareAndDelete(m *sync.Map, key, old any) bool {
	if current, ok := syncMapLoad(m, key); !ok || current != old {
		return false
	}
	syncMapDelete(m, key)
	return true
}

//cosym:concrete (*sync.Map).Range
func syncMapRange(m *sync.Map, visit func(key, value any) bool) {
	for key, value := range contents(m) {
		if !visit(key, value) {
			return
		}
	}
}
