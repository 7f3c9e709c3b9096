package term

import "slices"

// Substitution rebuilds terms with their symbols and addresses replaced,
// simplifying as it goes. The results may belong to another Table.
type Substitution struct {
	// App, if not nil, gives the replacement for a symbol, whose arguments have been replaced already.
	App func(app Term, args []Term) Term
	// Address, if not nil, renames constant addresses.
	Address func(Term) Term
	// Keep, if not nil, spares the terms that it accepts.
	Keep func(Term) bool

	// Known gives some subterms their replacements outright.
	Known map[Term]Term

	done map[*node]Term
}

// Apply returns t with the replacements made.
func (s *Substitution) Apply(t Term) Term {
	if t.IsConst() {
		if t.Sort() == Addr && s.Address != nil {
			return s.Address(t)
		}
		return t
	}
	if s.Keep != nil && s.Keep(t) {
		return t
	}
	result, ok := s.done[t.n]
	if !ok {
		if s.done == nil {
			s.done = map[*node]Term{}
		}
		if result, ok = s.Known[t]; !ok {
			result = s.Below(t)
		}
		s.done[t.n] = result
	}
	return result
}

// Below is Apply for a term that is no constant, and is not itself to be looked up.
func (s *Substitution) Below(t Term) Term {
	n := t.n
	if s.App == nil && !slices.ContainsFunc(n.args, func(arg Term) bool { return s.Apply(arg) != arg }) {
		return t
	}
	switch n.op {
	case OpField:
		return FieldOf(s.Apply(n.args[0]), n.field)
	case OpSum:
		total := Const(n.sort, n.k)
		for i, arg := range n.args {
			total = combine(total, s.Apply(arg), n.coefs[i])
		}
		return total
	case OpIte:
		if guard := s.Apply(n.args[0]); guard.IsConst() {
			return s.Apply(n.args[2-guard.k])
		}
	}
	var args [3]Term
	for i, arg := range n.args {
		args[i] = s.Apply(arg)
	}
	if n.op == OpApp && s.App == nil {
		return n.symbol.Of(args[:len(n.args)]...)
	} else if n.op == OpApp {
		return s.App(t, args[:len(n.args)])
	}
	return Apply(n.op, n.sort, args[0], args[1], args[2])
}
