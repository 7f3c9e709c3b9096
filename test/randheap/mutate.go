package randheap

import "slices"

// nearMisses are what an operator may be mistaken for.
var nearMisses = map[string][]string{
	"<": {"<=", ">"}, "<=": {"<", ">="}, ">": {">=", "<"}, ">=": {">", "<="}, "=": {"!="}, "!=": {"="},
	"+": {"-"}, "-": {"+"}, "*": {"+"}, "and": {"or"}, "or": {"and"},
}

// Mutants yields the program once for each small change to an operator,
// a bound, a guard or an assignment. The change lasts until the next one.
func (p *Program) Mutants(yield func(*Program) bool) {
	more := true
	try := func(e, mutant *expression) {
		original := *e
		*e = *mutant
		more = more && yield(p)
		*e = original
	}
	var visit func(e *expression)
	visit = func(e *expression) {
		for _, op := range nearMisses[e.op] {
			if len(e.args) == 2 {
				try(e, apply(op, e.args...))
			}
		}
		if e.op == opConstant && e.text[0] <= '9' {
			try(e, apply("+", constant(e.text), constant("1")))
			try(e, apply("-", constant(e.text), constant("1")))
		}
		for _, arg := range e.args {
			visit(arg)
		}
	}
	for _, s := range p.statements {
		for _, guard := range s.conditions {
			visit(guard)
			for _, truth := range slices.DeleteFunc([]string{"true", "false"}, func(text string) bool { return text == guard.text }) {
				try(guard, constant(truth))
			}
		}
		if s.target != nil {
			visit(s.value)
			try(s.value, s.target)
		}
	}
}
