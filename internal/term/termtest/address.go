package termtest

import (
	"fmt"
	"slices"

	"cosym/internal/term"
)

var fields = []*term.Field{{Name: "first"}, {Name: "second", Offset: 1}, {Name: "third", Offset: 3}, term.Element}

// path is a variable and the fields that were selected from it.
type path struct {
	variable string
	fields   []*term.Field
}

func (p path) text() string {
	text := p.variable
	for _, f := range p.fields {
		text = offset(text, f)
	}
	return text
}

func offset(base string, f *term.Field) string {
	return fmt.Sprintf("(bvadd %s %s)", base, Text(term.Const(term.Addr, f.Offset)))
}

// address makes an address, and lists the paths that it chooses from.
func (g *Generator) address(depth int) (Expression, []path) {
	switch kind := g.IntN(6); {
	case depth > 0 && kind < 2:
		a, first := g.address(depth - 1)
		b, second := g.address(depth - 1)
		guard := pick(g, g.made[term.Bool]...)
		return Expression{term.Ite(guard.Term, a.Term, b.Term), operation(term.OpIte, term.Addr, term.Bool, guard.Text, a.Text, b.Text)},
			slices.Concat(first, second)
	case depth > 0 && kind < 5:
		base, paths := g.address(depth - 1)
		f := fields[g.IntN(len(fields))]
		for i, p := range paths {
			// An array of arrays is stored flat.
			if n := len(p.fields); f != term.Element || n == 0 || p.fields[n-1] != f {
				paths[i].fields = append(slices.Clip(p.fields), f)
			}
		}
		return Expression{term.FieldOf(base.Term, f), offset(base.Text, f)}, paths
	case kind%2 == 0:
		union := term.Const(term.Addr, g.Uint64N(5))
		for range g.IntN(3) {
			union = term.Ite(pick(g, g.made[term.Bool]...).Term, term.Const(term.Addr, g.Uint64N(5)), union)
		}
		return Expression{union, Text(union)}, nil
	case g.IntN(4) == 0: // operands are ordered by age, so a young variable takes other rules
		v := g.Table.Var(fmt.Sprint("x", len(g.Variables)), term.Full(term.Addr))
		g.Variables = append(g.Variables, v)
		return Expression{v, Text(v)}, []path{{variable: Text(v)}}
	}
	v := pick(g, g.made[term.Addr]...)
	return v, []path{{variable: v.Text}}
}

// SameAddress compares two addresses, for a generator of the sort Addr. In the text an
// address is a number and a field an offset. What that leaves out is the premise, which
// types guarantee: paths that end in different fields do not meet.
func (g *Generator) SameAddress(depth int) (same Expression, premise string) {
	a, first := g.address(depth)
	b, second := g.address(depth)
	premise = "(and true"
	for _, p := range first {
		for _, q := range second {
			i, j := len(p.fields)-1, len(q.fields)-1
			for i >= 0 && j >= 0 && p.fields[i] == q.fields[j] {
				i, j = i-1, j-1
			}
			if i >= 0 && j >= 0 {
				premise += fmt.Sprintf(" (distinct %s %s)", p.text(), q.text())
			}
		}
	}
	return Expression{term.Eq(a.Term, b.Term), operation(term.OpEq, term.Bool, term.Addr, a.Text, b.Text)}, premise + ")"
}
