package facts

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func (a number) big() *big.Int {
	high := new(big.Int).Lsh(big.NewInt(a.Hi), 64)
	return high.Add(high, new(big.Int).SetUint64(a.Lo))
}

func TestNumbersAgreeWithBigIntegers(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	words := []uint64{0, 1, math.MaxInt64, 1 << 63, math.MaxUint64}
	draw := func() number {
		words[1] = random.Uint64() >> random.IntN(64)
		return number{random.Int64N(9) - 4, words[random.IntN(len(words))]}
	}
	for range 20_000 {
		a, b, c := draw(), draw(), 1+random.Int64N(maxCoefficient)
		for name, pair := range map[string][2]*big.Int{
			"sum":        {a.plus(b).big(), new(big.Int).Add(a.big(), b.big())},
			"difference": {a.minus(b).big(), new(big.Int).Sub(a.big(), b.big())},
			"product":    {a.times(-c).big(), new(big.Int).Mul(a.big(), big.NewInt(-c))},
			"quotient":   {a.floorDiv(c).big(), new(big.Int).Div(a.big(), big.NewInt(c))},
		} {
			if pair[0].Cmp(pair[1]) != 0 {
				t.Fatalf("the %s of %v, %v and %d is %v, want %v", name, a.big(), b.big(), c, pair[0], pair[1])
			}
		}
		if a.atMost(b) != (a.big().Cmp(b.big()) <= 0) {
			t.Fatalf("%v and %v are in the wrong order", a.big(), b.big())
		}
	}
}

func TestLargeCoefficientsMakeNoSum(t *testing.T) {
	for _, c := range []int64{math.MinInt64, -maxCoefficient - 1, maxCoefficient + 1, math.MaxInt64} {
		if _, ok := combine(1, &linear{}, c, &linear{k: one}); ok {
			t.Errorf("%d is taken as a coefficient", c)
		}
	}
}
