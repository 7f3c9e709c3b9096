package models

type atomicValue struct{ v any }

//cosym:model (*sync/atomic.Value).Load
func loadValue(a *atomicValue) any { return a.v }

func (a *atomicValue) accept(value any, operation string) {
	if value == nil {
		panic("sync/atomic: " + operation + " of nil value into Value")
	}
	if a.v != nil && tagOf(a.v) != tagOf(value) {
		panic("sync/atomic: " + operation + " of inconsistently typed value into Value")
	}
}

//cosym:model (*sync/atomic.Value).Store
func storeValue(a *atomicValue, value any) {
	a.accept(value, "store")
	a.v = value
}

//cosym:model (*sync/atomic.Value).Swap
func swapValue(a *atomicValue, value any) any {
	a.accept(value, "swap")
	return swap(&a.v, value)
}

//cosym:model (*sync/atomic.Value).CompareAndSwap
func compareAndSwapValue(a *atomicValue, old, value any) bool {
	if value != nil && old != nil && tagOf(old) != tagOf(value) {
		panic("sync/atomic: compare and swap of inconsistently typed values")
	}
	if a.accept(value, "compare and swap"); a.v != old {
		return false
	}
	a.v = value
	return true
}
