package cover

import (
	"slices"

	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// feature is something that a run may do, and that a test should.
type feature int32

// The features of a branch. Each but the last two has another after it, for the side that is taken.
const (
	passed      = 0
	passedAgain = 2
	// A test at each of these tells < from <=, and a bound from its neighbours.
	atEqual   = 4
	justBelow = 5
	perBranch = 6
)

func (b *branch) side(taken bool) feature {
	if taken {
		return b.first + passed + 1
	}
	return b.first + passed
}

// The classes of a result. Without them, code that has no branches would be tested at zero alone.
const (
	zero = iota
	one
	small
	large
	negative
	irregular
	classes

	resultWords = 6
	// returned follows the features of the results.
	returned    = resultWords * classes
	perFunction = returned + 1
)

func classOf(word term.Term) feature {
	switch {
	case word.Sort() == term.Integer && word.IsLarge():
		return large
	case word.Sort() == term.Bool || word.Sort() == term.Addr || word.Uint() <= 1:
		return feature(min(word.Uint(), one))
	case word.Int() < 0 && word.Int() > -1<<7:
		return negative
	case word.Uint() < 1<<4:
		return small
	}
	for bits, left := word.Uint(), int(word.Sort().Width()); left > 0; bits, left = bits>>8, left-8 {
		if byte(bits) == 0 || byte(bits) == 0xff {
			return large
		}
	}
	return irregular
}

type featureSet map[feature]bool

func (s featureSet) add(more []feature) {
	for _, f := range more {
		s[f] = true
	}
}

// lookUps remembers the last body that it found, since a run stays in one function for a while.
type lookUps struct {
	*index
	fn   *ir.Func
	body *body
}

func (l *lookUps) of(fn *ir.Func) *body {
	if fn != l.fn {
		l.fn, l.body = fn, l.bodyOf(fn)
	}
	return l.body
}

// testAt is what ends a block, and reports whether that is a branch of the unit's source.
func (l *lookUps) testAt(fn *ir.Func, block *ir.Block) (t test, ok bool) {
	if b := l.of(fn); b != nil {
		t = b.byBlock[block.Index]
	}
	return t, t.branch != nil
}

func operandsOf(less *ir.Instr, s *exec.State) (operands [2]term.Term) {
	for i, arg := range less.Args {
		if operands[i] = arg.Const; !arg.IsConst() {
			operands[i] = s.Words[arg.Reg]
		}
	}
	return operands
}

// tracer lists the features of concrete runs. It implements exec.Tracer.
type tracer struct {
	lookUps
	subject *function
	has     []bool
	list    []feature
	// unrepeatable says that some run has called the unit's Unrepeatable.
	unrepeatable bool
	watched      *ir.Func
}

func (s *subject) newTracer() *tracer {
	return &tracer{lookUps: lookUps{index: s.run.index}, subject: s.function, watched: s.run.Unrepeatable, has: make([]bool, len(s.run.owners))}
}

func (t *tracer) note(f feature) {
	if !t.has[f] {
		t.has[f], t.list = true, append(t.list, f)
	}
}

func (t *tracer) Passed(fn *ir.Func, block *ir.Block, taken bool, s *exec.State) {
	test, ok := t.testAt(fn, block)
	if !ok {
		return
	}
	if side := test.side(taken); !t.has[side] {
		t.note(side)
	} else if block.Loop != nil {
		t.note(side + passedAgain)
	}
	if test.less == nil {
		return
	}
	switch operands := operandsOf(test.less, s); {
	case !operands[0].IsConst() || !operands[1].IsConst() || operands[0].IsLarge() || operands[1].IsLarge():
	case operands[0] == operands[1]:
		t.note(test.first + atEqual)
	case operands[0].Int()+1 == operands[1].Int():
		t.note(test.first + justBelow)
	}
}

func (t *tracer) Returned(fn *ir.Func, s *exec.State) {
	t.unrepeatable = t.unrepeatable || fn == t.watched
	b := t.of(fn)
	if b == nil {
		return
	}
	t.note(b.results + returned)
	for i, word := range s.Words[:min(len(s.Words), resultWords)] {
		switch region, first := fn.Results[i], b.results+feature(i)*classes; {
		case !word.IsConst() || word.Sort() != term.Bool && b.function != t.subject:
		case region.Role == ir.Scalar:
			t.note(first + classOf(word))
		case region.Role == ir.Length && fn.Results[i-min(i, 1)].Role != ir.Length: // the second of a slice is its spare room
			t.note(first + min(classOf(word), small))
		case region.Nullable():
			t.note(first + min(classOf(word), one))
		}
	}
}

// take ends a run. The list holds until the next starts.
func (t *tracer) take() []feature {
	list := t.list
	for _, f := range list {
		t.has[f] = false
	}
	t.list = list[:0]
	return list
}

func includes(all, some []feature) bool {
	return !slices.ContainsFunc(some, func(f feature) bool { return !slices.Contains(all, f) })
}
