package heaplang

import (
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

// class is a set of variables, fields and expressions that must have one type.
type class struct {
	parent *class
	sort   term.Sort // 0 while nothing has decided it
	since  ir.Position
}

func (c *class) root() *class {
	for c.parent != nil {
		if c.parent.parent != nil {
			c.parent = c.parent.parent
		}
		c = c.parent
	}
	return c
}

// scope is the variables, or the fields. A field has one type in all objects.
type scope struct {
	names   []string // in order of first mention
	classes map[string]*class
	closed  bool
	limit   int // on the number of names, unless it is 0
}

func (s *scope) declare(name string, c *class) {
	if s.classes == nil {
		s.classes = map[string]*class{}
	}
	s.names, s.classes[name] = append(s.names, name), c
}

func (s *scope) use(t token) *class {
	if s.classes[t.text] == nil && s.closed {
		lang.Reject(t.at, "the program has no field %s", t.text)
	} else if s.classes[t.text] == nil {
		s.declare(t.text, &class{})
	}
	if s.limit > 0 && len(s.names) > s.limit {
		lang.Reject(t.at, "there are more variables than the limit of %d", s.limit)
	}
	return s.classes[t.text]
}

// sort is Integer for what is only copied and compared.
func (s *scope) sort(name string) term.Sort {
	if sort := s.classes[name].root().sort; sort != 0 {
		return sort
	}
	return term.Integer
}

// typing infers types by unification.
type typing struct{ variables, fields scope }

var typeNames = map[term.Sort]string{term.Integer: "an integer", term.Bool: "a Boolean", term.Addr: "a reference"}

func (t *typing) check(statements []statement) {
	labels := map[string]ir.Position{}
	for _, s := range statements {
		if earlier, ok := labels[s.text]; ok && s.kind == ":" {
			lang.Reject(s.at, "the label %s is defined already, on line %d", s.text, earlier.Line)
		} else if s.kind == ":" {
			labels[s.text] = s.at
		}
		if len(labels) > maxLabels {
			lang.Reject(s.at, "there are more labels than the limit of %d", maxLabels)
		}
	}
	for _, s := range statements {
		if s.kind == ":=" {
			t.want(s.value, t.infer(s.target))
		}
		for _, c := range s.cases {
			t.wantSort(c.condition, term.Bool)
			if _, ok := labels[c.label.text]; !ok {
				lang.Reject(c.label.at, "the label %s is not defined", c.label.text)
			}
		}
	}
}

func (t *typing) wantSort(e *expression, sort term.Sort) { t.want(e, &class{sort: sort, since: e.at}) }

func (t *typing) want(e *expression, wanted *class) {
	got := t.infer(e).root()
	switch wanted = wanted.root(); {
	case got == wanted:
	case got.sort == 0:
		got.parent = wanted
	case wanted.sort == 0:
		wanted.parent = got
	case got.sort != wanted.sort:
		subject := e.String()
		if e.kind == name || e.kind == "." {
			subject = e.path()
		} else if len(e.operands) > 0 {
			subject = "the result of " + subject
		}
		lang.Reject(e.at, "%s is %s, where %s is needed", subject, got.describe(e.at), wanted.describe(e.at))
	}
}

func (c *class) describe(here ir.Position) string {
	if c.since == here || c.since.Line == 0 {
		return typeNames[c.sort]
	}
	return typeNames[c.sort] + " (from " + c.since.Short() + ")"
}

func (t *typing) infer(e *expression) *class {
	operation := func(operands, result term.Sort) *class {
		for _, operand := range e.operands {
			t.wantSort(operand, operands)
		}
		return &class{sort: result, since: e.at}
	}
	switch e.kind {
	case name:
		return t.variables.use(e.token)
	case ".":
		t.wantSort(e.operands[0], term.Addr)
		return t.fields.use(e.token)
	case "new", "null":
		for i, field := range e.fields {
			t.want(e.operands[i], t.fields.use(field))
		}
		return &class{sort: term.Addr, since: e.at}
	case "=", "!=":
		t.want(e.operands[1], t.infer(e.operands[0]))
		return &class{sort: term.Bool, since: e.at}
	case "<", "<=", ">", ">=":
		return operation(term.Integer, term.Bool)
	case "true", "false", "not", "and", "or":
		return operation(term.Bool, term.Bool)
	}
	return operation(term.Integer, term.Integer)
}
