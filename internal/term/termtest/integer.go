package termtest

import (
	"fmt"
	"math/big"
	"strings"

	"cosym/internal/term"
)

// integer is small, or near a place where the representation changes.
func (g *Generator) integer() term.Term {
	v := big.NewInt(g.Int64N(7) - 3)
	if g.IntN(3) == 0 {
		v.Add(v, new(big.Int).Lsh(big.NewInt(1), []uint{31, 61, 62, 62, 63, 63, 64, 90}[g.IntN(8)]))
	}
	if g.IntN(2) == 0 {
		v.Neg(v)
	}
	return term.FromBig(term.Integer, v)
}

func numeral(t term.Term) string {
	if digits, negative := strings.CutPrefix(t.String(), "-"); negative {
		return "(- " + digits + ")"
	}
	return t.String()
}

var integerForms = map[term.Op]string{
	term.OpAdd: "(+ %s %s)", term.OpSub: "(- %s %s)", term.OpMul: "(* %s %s)", term.OpSLt: "(< %s %s)",
	term.OpFloorDiv: "(let ((a %s) (b %s)) (ite (= b 0) 0 (ite (> b 0) (div a b) (div (- a) (- b)))))",
	term.OpFloorMod: "(let ((a %s) (b %s)) (ite (= b 0) a (- a (* b (ite (> b 0) (div a b) (div (- a) (- b)))))))",
}

// integerOperation returns "" for an operation that is not special to Integers.
func integerOperation(op term.Op, to, from term.Sort, args []string) string {
	switch {
	case op == term.OpWrap:
		return fmt.Sprintf("((_ int2bv %d) %s)", to, args[0])
	case op == term.OpToInteger:
		sign := from.Mask()/2 + 1
		return fmt.Sprintf("(- (bv2nat (bvxor %s %s)) %d)", args[0], Text(term.Const(from, sign)), sign)
	case from == term.Integer && integerForms[op] != "":
		return fmt.Sprintf(integerForms[op], args[0], args[1])
	}
	return ""
}

func withinIntegers(text string, r term.Range) string {
	lo, hi := int64(r.Lo), int64(r.Hi())
	above := fmt.Sprintf("(or %t (<= %s %s))", lo == term.NoLowerBound, numeral(term.Whole(lo)), text)
	below := fmt.Sprintf("(or %t (<= %s %s))", hi == term.NoUpperBound, text, numeral(term.Whole(hi)))
	if hi < lo {
		return "(or " + above + " " + below + ")"
	}
	return "(and " + above + " " + below + ")"
}
