// Package termtest makes random expressions, both as terms and as unsimplified SMT-LIB.
package termtest

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"cosym/internal/term"
)

// Expression is a term, and the text of the operations that made it.
type Expression struct {
	term.Term
	Text string
}

// Generator makes expressions over a few variables. It reuses subexpressions
// and favours boundary constants, since that is what rewrite rules look for.
type Generator struct {
	*rand.Rand
	Table     *term.Table
	Variables []term.Term
	Sorts     []term.Sort
	made      map[term.Sort][]Expression
}

// New returns a generator with two variables of each sort and of Bool, one of them with a narrow range.
func New(seed uint64, sorts ...term.Sort) *Generator {
	g := &Generator{Rand: rand.New(rand.NewPCG(seed, 0)), Table: term.NewTable(), Sorts: sorts, made: map[term.Sort][]Expression{}}
	for _, s := range append([]term.Sort{term.Bool}, sorts...) {
		narrow := term.Full(s)
		if s == term.Integer {
			narrow = g.constant(s).Range().Join(g.constant(s).Range())
			if narrow.Span == 0 || g.IntN(3) == 0 {
				narrow = term.Signed(s, g.Int64N(5)-2, term.NoUpperBound)
			}
		} else if s != term.Bool {
			narrow = term.Range{Sort: s, Lo: g.constant(s).Uint() * g.Uint64N(2), Span: max(1, s.Mask()>>(1+g.UintN(s.Width())))}
		}
		for _, r := range []term.Range{term.Full(s), narrow} {
			v := g.Table.Var(fmt.Sprint("x", len(g.Variables)), r)
			g.Variables, g.made[s] = append(g.Variables, v), append(g.made[s], Expression{v, v.Symbol().Name})
		}
	}
	return g
}

func (g *Generator) constant(s term.Sort) term.Term {
	if s == term.Integer {
		return g.integer()
	}
	power := uint64(1) << g.UintN(s.Width())
	choices := []uint64{0, 1, 2, 3, s.Mask(), s.Mask() >> 1, ^(s.Mask() >> 1), power, power - 1, -power, g.Uint64N(10), g.Uint64()}
	return term.Const(s, choices[g.IntN(len(choices))])
}

// Model gives the variables random values in their ranges.
func (g *Generator) Model() *term.Model {
	m := term.NewModel()
	for _, v := range g.Variables {
		r, value := v.Range(), g.constant(v.Sort())
		if !r.Contains(value.Uint()) {
			value = term.Const(r.Sort, r.Lo+value.Uint()%(r.Span+1))
		}
		m.SetValue(v, value)
	}
	return m
}

var names = map[term.Op]string{
	term.OpNot: "not", term.OpAnd: "and", term.OpOr: "or", term.OpIte: "ite", term.OpEq: "=", term.OpULt: "bvult", term.OpSLt: "bvslt",
	term.OpAdd: "bvadd", term.OpSub: "bvsub", term.OpMul: "bvmul", term.OpUDiv: "bvudiv", term.OpSDiv: "bvsdiv",
	term.OpURem: "bvurem", term.OpSRem: "bvsrem", term.OpBitAnd: "bvand", term.OpBitOr: "bvor", term.OpBitXor: "bvxor",
	term.OpShl: "bvshl", term.OpLShr: "bvlshr", term.OpAShr: "bvashr",
}

func operation(op term.Op, to, from term.Sort, args ...string) string {
	if text := integerOperation(op, to, from, args); text != "" {
		return text
	}
	name := names[op]
	switch op {
	case term.OpZExt:
		name = fmt.Sprintf("(_ zero_extend %d)", to-from)
	case term.OpSExt:
		name = fmt.Sprintf("(_ sign_extend %d)", to-from)
	case term.OpTrunc:
		name = fmt.Sprintf("(_ extract %d 0)", to-1)
	}
	return "(" + name + " " + strings.Join(args, " ") + ")"
}

// Apply makes one operation.
func (g *Generator) Apply(op term.Op, s term.Sort, args ...Expression) Expression {
	var terms [3]term.Term
	var texts []string
	for i, arg := range args {
		terms[i], texts = arg.Term, append(texts, arg.Text)
	}
	e := Expression{term.Apply(op, s, terms[0], terms[1], terms[2]), operation(op, s, args[0].Sort(), texts...)}
	if len(e.Text) < 400 {
		g.made[s] = append(g.made[s], e)
	}
	return e
}

func pick[T term.Op | term.Sort | Expression](g *Generator, from ...T) T {
	return from[g.IntN(len(from))]
}

// Expression makes an expression of at most the given depth, not counting what it reuses.
func (g *Generator) Expression(s term.Sort, depth int) Expression {
	if depth == 0 || g.IntN(8) == 0 {
		if c := g.constant(s); g.IntN(3) == 0 {
			return Expression{c, Text(c)}
		}
		return pick(g, g.made[s]...)
	}
	operand := func(s term.Sort) Expression { return g.Expression(s, max(g.IntN(depth), g.IntN(depth))) }
	other := pick(g, g.Sorts...)
	switch kind := g.IntN(8); {
	case kind == 0:
		return g.Apply(term.OpIte, s, operand(term.Bool), operand(s), operand(s))
	case s == term.Bool && kind == 1:
		return g.Apply(term.OpNot, s, operand(s))
	case s == term.Bool && kind < 5:
		return g.Apply(pick(g, term.OpAnd, term.OpAnd, term.OpOr, term.OpOr, term.OpEq), s, operand(s), operand(s))
	case s == term.Bool && other == term.Integer:
		return g.Apply(pick(g, term.OpEq, term.OpSLt), s, operand(other), operand(other))
	case s == term.Bool:
		return g.Apply(pick(g, term.OpEq, term.OpULt, term.OpSLt), s, operand(other), operand(other))
	case kind == 1:
		union := Expression{g.constant(s), ""}
		union.Text = Text(union.Term)
		for range g.IntN(4) {
			c := g.constant(s)
			union = g.Apply(term.OpIte, s, operand(term.Bool), Expression{c, Text(c)}, union)
		}
		return union
	case kind < 4 && other != s && other == term.Integer:
		return g.Apply(term.OpWrap, s, operand(other))
	case kind < 4 && other != s && s == term.Integer:
		return g.Apply(term.OpToInteger, s, operand(other))
	case kind >= 6 && s == term.Integer:
		c := g.constant(s) // Z3 decides only linear claims
		return g.Apply(pick(g, term.OpMul, term.OpMul, term.OpMul, term.OpFloorDiv, term.OpFloorMod), s, operand(s), Expression{c, Text(c)})
	case kind < 4 && other > s:
		return g.Apply(term.OpTrunc, s, operand(other))
	case kind < 4 && other < s:
		return g.Apply(pick(g, term.OpZExt, term.OpSExt), s, operand(other))
	case kind < 6:
		return g.Apply(pick(g, term.OpAdd, term.OpSub), s, operand(s), operand(s))
	}
	return g.Apply(term.OpMul+term.Op(g.IntN(int(term.OpAShr-term.OpMul)+1)), s, operand(s), operand(s))
}

// Text spells a term out as SMT-LIB, by the plainest reading of each operation.
func Text(t term.Term) string {
	var args []string
	for _, arg := range t.Args() {
		args = append(args, Text(arg))
	}
	switch s := t.Sort(); {
	case t.IsConst() && s == term.Bool, t.Op() == term.OpApp:
		return t.String()
	case t.IsConst() && s == term.Integer:
		return numeral(t)
	case t.IsConst():
		return fmt.Sprintf("(_ bv%d %d)", t.Uint(), s.Width())
	case t.Op() == term.OpField:
		return offset(args[0], t.Field())
	case t.Op() == term.OpSum:
		_, coefs, constant := t.Linear()
		total := Text(term.Const(s, constant))
		for i, arg := range args {
			total = operation(term.OpAdd, s, s, total, operation(term.OpMul, s, s, Text(term.Const(s, coefs[i])), arg))
		}
		return total
	}
	return operation(t.Op(), t.Sort(), t.Arg(0).Sort(), args...)
}

// Within says that an expression lies in a range.
func Within(text string, r term.Range) string {
	switch r.Sort {
	case term.Bool:
		return "true"
	case term.Integer:
		return withinIntegers(text, r)
	}
	return fmt.Sprintf("(bvule (bvsub %s %s) %s)", text, Text(term.Const(r.Sort, r.Lo)), Text(term.Const(r.Sort, r.Span)))
}

// Declarations declares the variables, with their ranges.
func (g *Generator) Declarations() string {
	var out strings.Builder
	for _, v := range g.Variables {
		sort := fmt.Sprintf("(_ BitVec %d)", v.Sort().Width())
		if v.Sort() == term.Bool {
			sort = "Bool"
		} else if v.Sort() == term.Integer {
			sort = "Int"
		}
		fmt.Fprintf(&out, "(declare-const %s %s)(assert %s)\n", v, sort, Within(v.String(), v.Range()))
	}
	return out.String()
}
