package term

import (
	"math"
	"math/big"
	"runtime"
	"sync"
	"weak"
)

// Large constants are interned for the whole process, so that == compares them too.
// An entry lasts as long as some Term has its node.
var largeConstants = struct {
	sync.Mutex
	nodes map[string]weak.Pointer[node]
}{nodes: map[string]weak.Pointer[node]{}}

// MaxBits bounds a constant, because a few dozen squarings would otherwise fill the memory.
const MaxBits = 1 << 20

// TooLarge is what making a constant of over MaxBits panics with. Nothing is left inconsistent.
type TooLarge struct{}

func (TooLarge) Error() string { return "an integer is too large" }

// Whole is an Integer constant.
func Whole(v int64) Term { return Term{&constants[Integer], uint64(v)} }

// FromBig is the constant of a sort for v, which wraps unless the sort is Integer. The caller must not change v afterwards.
func FromBig(s Sort, v *big.Int) Term {
	switch {
	case v.IsInt64():
		return Const(s, uint64(v.Int64()))
	case s != Integer:
		return Const(s, new(big.Int).And(v, new(big.Int).SetUint64(math.MaxUint64)).Uint64())
	case v.BitLen() > MaxBits:
		panic(TooLarge{})
	}
	nearest := uint64(math.MaxInt64)
	if v.Sign() < 0 {
		nearest++
	}
	spelling := string(append(v.Bytes(), byte(v.Sign())))
	largeConstants.Lock()
	defer largeConstants.Unlock()
	n := largeConstants.nodes[spelling].Value()
	if n == nil {
		n = &node{op: OpConst, sort: Integer, large: v}
		largeConstants.nodes[spelling] = weak.Make(n)
		runtime.AddCleanup(n, forgetLarge, spelling)
	}
	return Term{n, nearest}
}

func forgetLarge(spelling string) {
	largeConstants.Lock()
	defer largeConstants.Unlock()
	if largeConstants.nodes[spelling].Value() == nil {
		delete(largeConstants.nodes, spelling)
	}
}

// IsLarge reports whether t is an Integer constant beyond 64 bits. Its Int is then only the nearest int64.
func (t Term) IsLarge() bool { return t.n.large != nil }

// Big is the exact value of a constant, read as signed. The caller must not change it.
func (t Term) Big() *big.Int {
	if t.IsLarge() {
		return t.n.large
	}
	return big.NewInt(t.Int())
}
