package term

// Step is an operation on words of at most 64 bits, decoded ahead so that folding
// a run of them touches little memory. The zero Step stands for one that cannot be folded so.
type Step struct {
	literals [2]uint64 // the operands, or 0 for a word
	mask     uint64    // that of to
	dst      int32
	x, y     int32 // one more than the index of a word, or 0
	op       Op
	to, from Sort
}

// Operand is a word, by its index, or a constant. The zero Operand is the constant 0.
type Operand struct {
	word int32
	bits uint64
}

// Word is the operand at an index.
func Word(index int) Operand { return Operand{word: int32(index + 1)} }

// Literal is a constant operand.
func Literal(bits uint64) Operand { return Operand{bits: bits} }

// NewStep decodes the operation that sets the word at dst. The first operand has the sort from.
func NewStep(op Op, to, from Sort, dst int, x, y Operand) Step {
	if to == Integer || from == Integer {
		return Step{}
	}
	return Step{[2]uint64{x.bits, y.bits}, to.Mask(), int32(dst), x.word, y.word, op, to, from}
}

// Test is a step that computes nothing, and can be passed only if a word is True.
func Test(x Operand) Step { return Step{x: x.word} }

// Fold does the steps from an index on, for as long as their operands are constants, and returns the index of the next.
func Fold(steps []Step, i int, words []Term, passTests bool) int {
	for ; i < len(steps); i++ {
		s := &steps[i]
		if s.to == 0 {
			if s.x == 0 || !passTests || words[s.x-1] != True {
				return i
			}
			continue
		}
		x, y := s.literals[0], s.literals[1]
		if s.x != 0 {
			word := words[s.x-1]
			if x = word.k; !word.Valid() || !word.IsConst() {
				return i
			}
		}
		if s.y != 0 {
			word := words[s.y-1]
			if y = word.k; !word.Valid() || !word.IsConst() {
				return i
			}
		}
		if s.op == OpAdd { // as moves and fields are, and so worth sparing a call
			x += y
		} else {
			x = fold(s.op, s.to, s.from, x, y, 0)
		}
		words[s.dst] = Term{&constants[s.to], x & s.mask}
	}
	return i
}
