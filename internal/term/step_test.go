package term

import (
	"math/rand/v2"
	"testing"
)

func TestStepsFoldAsApplyDoes(t *testing.T) {
	random, unknown := rand.New(rand.NewPCG(1, 2)), NewTable().Var("x", Full(I8))
	for range 5000 {
		ops := []Op{OpAdd, OpSub, OpMul, OpSDiv, OpURem, OpShl, OpAShr, OpEq, OpSLt, OpIndexes}
		op, to := ops[random.IntN(len(ops))], I8
		if op.Compares() {
			to = Bool
		}
		words := []Term{Const(I8, random.Uint64N(9)-4), Const(I8, random.Uint64N(9)-4), {}}
		operands := [2]Operand{Word(0), Word(1)}
		if literal := random.IntN(3); literal < 2 {
			operands[literal] = Literal(words[literal].Uint())
		}
		want, steps := Apply(op, to, words[0], words[1], Term{}), []Step{NewStep(op, to, I8, 2, operands[0], operands[1]), {}}
		if next := Fold(steps, 0, words, false); next != 1 || words[2] != want {
			t.Fatalf("%s of %s and %s gives %s after %d steps, want %s", op, words[0], words[1], words[2], next, want)
		}
		if words[0], words[1] = unknown, unknown; Fold(steps, 0, words, false) != 0 {
			t.Fatalf("%s of an unknown word was folded", op)
		}
	}
}

func TestATestIsPassedOnlyIfItHoldsAndMayBe(t *testing.T) {
	steps, words := []Step{Test(Word(0)), Test(Word(1))}, []Term{True, False}
	if passing, stopping := Fold(steps, 0, words, true), Fold(steps, 0, words, false); passing != 1 || stopping != 0 {
		t.Errorf("it stops at %d, or else at %d", passing, stopping)
	}
}

func TestIndexesMeansTheSameOfSymbolsAndOfConstants(t *testing.T) {
	table := NewTable()
	index, length := table.Var("index", Full(I8)), table.Var("length", Full(I8))
	within := Apply(OpIndexes, Bool, index, length, Term{})
	for pair := range uint64(1 << 16) {
		i, n := Const(I8, pair), Const(I8, pair>>8)
		values := Substitution{Known: map[Term]Term{index: i, length: n}}
		if want := Truth(0 <= i.Int() && i.Int() < n.Int()); values.Apply(within) != want || Apply(OpIndexes, Bool, i, n, Term{}) != want {
			t.Fatalf("whether %s indexes %s is not %s", i, n, want)
		}
	}
}
