package term

// Substitution rebuilds terms with their symbols and addresses replaced,
// simplifying as it goes. The results may belong to another Table.
type Substitution struct {
	// App gives the replacement for a symbol, whose arguments have been replaced already.
	App func(app Term, args []Term) Term
	// Address, if not nil, renames constant addresses.
	Address func(Term) Term
	// Keep, if not nil, spares the terms that it accepts.
	Keep func(Term) bool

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
		result = s.rebuild(t)
		s.done[t.n] = result
	}
	return result
}

func (s *Substitution) rebuild(t Term) Term {
	n := t.n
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
	if n.op == OpApp {
		return s.App(t, args[:len(n.args)])
	}
	return Apply(n.op, n.sort, args[0], args[1], args[2])
}
