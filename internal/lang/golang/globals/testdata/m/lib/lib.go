package lib

var (
	Primes  = []int{2, 3, 5} // want shallow
	Scratch = []int{0}       // want shallow
	kept    []int            // want mutable
	Hook    []int            // want mutable
	hidden  = []int{1}       // want shallow
	pulled  = 1              // want mutable
)

func Sum(s []int) (n int) {
	for _, x := range s {
		n += x
	}
	return n
}

func Zero(s []int)       { clear(s) }
func Keep(s []int)       { kept = s }
func Tail(s []int) []int { return s[1:] }
func Hidden() []int      { return hidden }
func Make() []int        { return make([]int, 4) }
func Poke()              { Scratch[0]++; kept[0]++ }
