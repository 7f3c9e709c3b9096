package control

import (
	"runtime"
	"unicode/utf8"
)

func must(ok bool) {
	if !ok {
		panic("broken")
	}
}

func rec() { recover() }

type r struct{}

func (r) rec() { recover() }

type wrap struct{ *r }

func DeferIface() { var i interface{ rec() } = wrap{&r{}}; defer i.rec(); panic(1) }

func DeferBound() { f := r{}.rec; defer f(); panic(1) }

func Indirect() { defer func() { rec() }(); panic(1) }

func InnerRecovered() { defer func() { defer rec(); panic(2) }(); panic(1) }

func SecondRecovered() { defer rec(); defer func() { panic(2) }(); panic(1) }

func NilDefer() { defer rec(); var f func(); defer f() }

func UnnamedKept() { f := func() int { defer rec(); defer panic(1); return 1 }; must(f() == 0) }

func RuntimeErr(s []int) {
	defer func() {
		if e := recover(); e != nil {
			_ = e.(runtime.Error)
		}
	}()
	_ = s[3]
}

func twice(y func(int) bool) { y(1); y(2) }

func RangeFunc() {
	for range twice {
		break
	}
}

func swallow(y func() bool) { defer rec(); y() }

func Swallow() {
	for range swallow {
		panic(1)
	}
}

func Kept() {
	var k func() bool
	for range func(y func() bool) { k = y } {
	}
	k()
}

func RangeDefer() {
	for range twice {
		defer rec()
	}
	panic(1)
}

func Shift(x int32, n uint64) {
	if n >= 32 {
		must(x<<n == 0 && (x>>n == 0 || x>>n == -1))
	}
}

func ShiftWide(x uint8, n uint64) {
	if n&255 == 0 {
		must(x<<n == x)
	}
}

func MinDiv(x int8) {
	if x == -128 {
		d := int8(-1)
		must(x/d == x && x%d == 0)
	}
}

func FloatIdx(f float64) {
	if !(f < 0 || f >= 4) {
		_ = [4]int{}[int(f)]
	}
}

func RuneLen(s string) {
	for i, c := range s {
		_ = s[i : i+utf8.RuneLen(c)]
	}
}

func StringCopy(b []byte) {
	if len(b) > 0 {
		b[0] = 1
		s := string(b)
		b[0] = 2
		must(s[0] == 1)
	}
}

func MethodValue(e error) func() string { return e.Error }

func RangeError() {
	defer func() { _ = recover().(string) }()
	for range twice {
		break
	}
}
