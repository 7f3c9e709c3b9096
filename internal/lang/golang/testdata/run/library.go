// Library code that rests on assembly or on the runtime.
package main

import (
	"context"
	"maps"
	"math"
	"math/big"
	"math/bits"
	"net/netip"
	"sync"
	"unique"
)

func explain() { println(recover().(error).Error()) }

func divide(high, divisor uint64) {
	defer explain()
	bits.Div64(high, 0, divisor)
}

type key struct{}

func main() {
	divide(1, 0)
	divide(2, 1)
	println(math.Max(1, 2), math.Min(1, math.NaN()), math.Hypot(3, 4), math.Exp(0), math.Pow(2, 10))
	println(new(big.Int).Exp(big.NewInt(7), big.NewInt(99), nil).String())

	address := netip.MustParseAddr("fe80::1%eth0")
	println(address.String(), address == netip.MustParseAddr("fe80::1%eth0"), address.WithZone("").Is6(), netip.MustParseAddr("1.2.3.4").Is4())
	counts := map[unique.Handle[string]]int{unique.Make(""): 1, {}: 2}
	clone := maps.Clone(counts)
	clone[unique.Make("")]++
	println(counts[unique.Make("")], clone[unique.Make("")], len(clone), unique.Make(5).Value())

	var m sync.Map
	m.Store("k", 1)
	old, loaded := m.LoadOrStore("k", 2)
	println(old.(int), loaded, m.CompareAndSwap("k", 1, 3), m.CompareAndDelete("k", 1))
	m = sync.Map{}
	_, loaded = m.Load("k")
	println(loaded, context.WithValue(context.Background(), key{}, 1).Value(key{}).(int))
}
