package term

// Field selects a part of an object. Addresses that end in different Fields are
// never equal, whatever they start from; that is how types rule out aliasing.
// Fields are compared by identity.
type Field struct {
	Name   string
	Offset uint64 // in columns
	Hidden bool   // code outside the declaring package cannot set it
}

// ColumnBits is how many of the low bits of an address number a column within its object.
const ColumnBits = 16

// Element marks the address of an array's element, which no struct field can share.
var Element = &Field{Name: "[]"}

// FieldOf is the address of part f of what base addresses.
func FieldOf(base Term, f *Field) Term {
	switch {
	case base.IsConst():
		return Const(Addr, base.k+f.Offset)
	case f == Element && base.Field() == Element:
		return base
	}
	table, memo := base.n.table, key{op: OpField, field: f, args: [3]Term{base}}
	t, ok := table.results.get(memo)
	if !ok {
		if base.Op() == OpIte {
			t = Ite(base.Arg(0), FieldOf(base.Arg(1), f), FieldOf(base.Arg(2), f))
		} else {
			t = table.add(&node{op: OpField, sort: Addr, field: f, args: []Term{base}})
		}
		table.remember(memo, t)
	}
	return t
}

func rewriteSameAddress(a, b Term) Term {
	switch {
	case a.isUnionOfConstants() && b.isUnionOfConstants():
		same := False
		for _, c := range a.n.cases {
			same = Or(same, And(Selects(a, c), Selects(b, c)))
		}
		return same
	case a.Op() == OpIte:
		return Ite(a.Arg(0), Eq(a.Arg(1), b), Eq(a.Arg(2), b))
	case b.Op() == OpIte:
		return Ite(b.Arg(0), Eq(a, b.Arg(1)), Eq(a, b.Arg(2)))
	case a.Op() != OpField:
		return Term{}
	case b.IsConst():
		return Eq(a.Arg(0), Const(Addr, b.k-a.Field().Offset))
	case b.Op() != OpField:
		return Term{}
	case a.Field() == b.Field():
		return Eq(a.Arg(0), b.Arg(0))
	}
	return False
}
