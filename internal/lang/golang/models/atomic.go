package models

import "unsafe"

// With one goroutine, an atomic operation is a plain one. Each type needs models
// of its own, because words of different types are different memory.

func swap[T comparable](p *T, value T) (old T) {
	old, *p = *p, value
	return old
}

func swapIf[T comparable](p *T, old, value T) bool {
	return *p == old && swap(p, value) == old
}

func add[T int32 | int64 | uint32 | uint64 | uintptr](p *T, delta T) T {
	*p += delta
	return *p
}

//cosym:model sync/atomic.LoadInt32
func loadInt32(p *int32) int32 { return *p }

//cosym:model sync/atomic.StoreInt32
func storeInt32(p *int32, v int32) { *p = v }

//cosym:model sync/atomic.SwapInt32
func swapInt32(p *int32, v int32) int32 { return swap(p, v) }

//cosym:model sync/atomic.CompareAndSwapInt32
func compareAndSwapInt32(p *int32, old, v int32) bool { return swapIf(p, old, v) }

//cosym:model sync/atomic.AddInt32
func addInt32(p *int32, v int32) int32 { return add(p, v) }

//cosym:model sync/atomic.AndInt32
func andInt32(p *int32, v int32) int32 { return swap(p, *p&v) }

//cosym:model sync/atomic.OrInt32
func orInt32(p *int32, v int32) int32 { return swap(p, *p|v) }

//cosym:model sync/atomic.LoadInt64
func loadInt64(p *int64) int64 { return *p }

//cosym:model sync/atomic.StoreInt64
func storeInt64(p *int64, v int64) { *p = v }

//cosym:model sync/atomic.SwapInt64
func swapInt64(p *int64, v int64) int64 { return swap(p, v) }

//cosym:model sync/atomic.CompareAndSwapInt64
func compareAndSwapInt64(p *int64, old, v int64) bool { return swapIf(p, old, v) }

//cosym:model sync/atomic.AddInt64
func addInt64(p *int64, v int64) int64 { return add(p, v) }

//cosym:model sync/atomic.AndInt64
func andInt64(p *int64, v int64) int64 { return swap(p, *p&v) }

//cosym:model sync/atomic.OrInt64
func orInt64(p *int64, v int64) int64 { return swap(p, *p|v) }

//cosym:model sync/atomic.LoadUint32
func loadUint32(p *uint32) uint32 { return *p }

//cosym:model sync/atomic.StoreUint32
func storeUint32(p *uint32, v uint32) { *p = v }

//cosym:model sync/atomic.SwapUint32
func swapUint32(p *uint32, v uint32) uint32 { return swap(p, v) }

//cosym:model sync/atomic.CompareAndSwapUint32
func compareAndSwapUint32(p *uint32, old, v uint32) bool { return swapIf(p, old, v) }

//cosym:model sync/atomic.AddUint32
func addUint32(p *uint32, v uint32) uint32 { return add(p, v) }

//cosym:model sync/atomic.AndUint32
func andUint32(p *uint32, v uint32) uint32 { return swap(p, *p&v) }

//cosym:model sync/atomic.OrUint32
func orUint32(p *uint32, v uint32) uint32 { return swap(p, *p|v) }

//cosym:model sync/atomic.LoadUint64
func loadUint64(p *uint64) uint64 { return *p }

//cosym:model sync/atomic.StoreUint64
func storeUint64(p *uint64, v uint64) { *p = v }

//cosym:model sync/atomic.SwapUint64
func swapUint64(p *uint64, v uint64) uint64 { return swap(p, v) }

//cosym:model sync/atomic.CompareAndSwapUint64
func compareAndSwapUint64(p *uint64, old, v uint64) bool { return swapIf(p, old, v) }

//cosym:model sync/atomic.AddUint64
func addUint64(p *uint64, v uint64) uint64 { return add(p, v) }

//cosym:model sync/atomic.AndUint64
func andUint64(p *uint64, v uint64) uint64 { return swap(p, *p&v) }

//cosym:model sync/atomic.OrUint64
func orUint64(p *uint64, v uint64) uint64 { return swap(p, *p|v) }

//cosym:model sync/atomic.LoadUintptr
func loadUintptr(p *uintptr) uintptr { return *p }

//cosym:model sync/atomic.StoreUintptr
func storeUintptr(p *uintptr, v uintptr) { *p = v }

//cosym:model sync/atomic.SwapUintptr
func swapUintptr(p *uintptr, v uintptr) uintptr { return swap(p, v) }

//cosym:model sync/atomic.CompareAndSwapUintptr
func compareAndSwapUintptr(p *uintptr, old, v uintptr) bool { return swapIf(p, old, v) }

//cosym:model sync/atomic.AddUintptr
func addUintptr(p *uintptr, v uintptr) uintptr { return add(p, v) }

//cosym:model sync/atomic.AndUintptr
func andUintptr(p *uintptr, v uintptr) uintptr { return swap(p, *p&v) }

//cosym:model sync/atomic.OrUintptr
func orUintptr(p *uintptr, v uintptr) uintptr { return swap(p, *p|v) }

//cosym:model sync/atomic.LoadPointer
func loadPointer(p *unsafe.Pointer) unsafe.Pointer { return *p }

//cosym:model sync/atomic.StorePointer
func storePointer(p *unsafe.Pointer, v unsafe.Pointer) { *p = v }

//cosym:model sync/atomic.SwapPointer
func swapPointer(p *unsafe.Pointer, v unsafe.Pointer) unsafe.Pointer { return swap(p, v) }

//cosym:model sync/atomic.CompareAndSwapPointer
func compareAndSwapPointer(p *unsafe.Pointer, old, v unsafe.Pointer) bool { return swapIf(p, old, v) }
