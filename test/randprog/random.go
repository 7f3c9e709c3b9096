package randprog

import "math/rand/v2"

// dice makes all of a program's random choices.
type dice struct {
	*rand.Rand
}

func newDice(seed uint64) dice {
	return dice{rand.New(rand.NewPCG(seed, 0))}
}

func (d dice) chance(percent int) bool { return d.IntN(100) < percent }

// between returns a number from lo to hi inclusive.
func (d dice) between(lo, hi int) int { return lo + d.IntN(hi-lo+1) }

func oneOf[T any](d dice, items ...T) T { return items[d.IntN(len(items))] }

// weighted is an alternative, drawn in proportion to its weight.
type weighted[T any] struct {
	weight int
	item   T
}

type (
	exprRule = weighted[func() string]
	stmtRule = weighted[func()]
)

func draw[T any](d dice, alternatives []weighted[T]) T {
	total := 0
	for _, a := range alternatives {
		total += a.weight
	}
	i := 0
	for n := d.IntN(total); n >= alternatives[i].weight; i++ {
		n -= alternatives[i].weight
	}
	return alternatives[i].item
}

// when is the weight of an alternative that does not always apply.
func when(applies bool, weight int) int {
	if applies {
		return weight
	}
	return 0
}
