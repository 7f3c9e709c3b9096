package horn

import (
	"fmt"
	"maps"
	"strconv"
	"strings"

	"cosym/internal/term"
)

// expression is an s-expression: a word, or a list.
type expression struct {
	word  string
	items []expression
}

func parse(text string) (top expression) {
	open := []expression{{}}
	for word := range strings.FieldsSeq(strings.NewReplacer("(", " ( ", ")", " ) ").Replace(text)) {
		item := expression{word: word}
		if word == "(" {
			open = append(open, expression{})
			continue
		} else if word == ")" && len(open) > 1 {
			item, open = open[len(open)-1], open[:len(open)-1]
		}
		open[len(open)-1].items = append(open[len(open)-1].items, item)
	}
	return open[0]
}

// Solution reads Z3's model as lemmas over the Params of each predicate. It leaves out those that it cannot express.
func (s System) Solution(model string) [][]term.Term {
	lemmas := make([][]term.Term, len(s.Predicates))
	for _, outer := range parse(model).items {
		for _, definition := range outer.items {
			for i, p := range s.Predicates {
				if d := definition.items; len(d) == 5 && d[1].word == fmt.Sprint("p", i) && len(d[2].items) == len(p.Params)+1 {
					lemmas[i] = p.lemmas(d[2].items, d[4])
				}
			}
		}
	}
	return lemmas
}

func (p *Predicate) lemmas(params []expression, body expression) []term.Term {
	r := reader{term.I64, map[string]term.Term{}}
	for _, param := range p.Params {
		if param.Sort() == term.Integer {
			r.sort = term.Integer
		}
	}
	for i, value := range append([]term.Term{term.True}, p.Params...) {
		if value.Sort() < term.I64 {
			value = term.Convert(term.OpSExt, term.I64, value)
		}
		if value.Sort() == term.I64 && r.sort == term.Integer {
			value = term.Convert(term.OpToInteger, term.Integer, value)
		}
		if len(params[i].items) > 0 {
			r.names[params[i].items[0].word] = value
		}
	}
	return r.conjuncts(body)
}

type reader struct {
	sort  term.Sort
	names map[string]term.Term
}

// inside returns the body of a let, and a reader that knows its names.
func (r reader) inside(e expression) (reader, expression) {
	for len(e.items) == 3 && e.items[0].word == "let" {
		inner := reader{r.sort, maps.Clone(r.names)}
		for _, binding := range e.items[1].items {
			if len(binding.items) == 2 {
				inner.names[binding.items[0].word] = r.term(binding.items[1])
			}
		}
		r, e = inner, e.items[2]
	}
	return r, e
}

func (r reader) conjuncts(e expression) (all []term.Term) {
	if r, e = r.inside(e); len(e.items) > 0 && e.items[0].word == "and" {
		for _, item := range e.items[1:] {
			all = append(all, r.conjuncts(item)...)
		}
	} else if t := r.term(e); t.Valid() && t.Sort() == term.Bool && !t.IsConst() {
		all = append(all, t)
	}
	return all
}

// term returns the zero Term for what it does not know.
func (r reader) term(e expression) term.Term {
	r, e = r.inside(e)
	if number, err := strconv.ParseInt(e.word, 10, 62); err == nil {
		return term.Const(r.sort, uint64(number))
	} else if e.word == "true" || e.word == "false" {
		return term.Truth(e.word == "true")
	} else if len(e.items) < 2 {
		return r.names[e.word]
	}
	operator, args := e.items[0].word, []term.Term(nil)
	logical := operator == "and" || operator == "or" || operator == "not" || operator == "=>"
	for _, item := range e.items[1:] {
		arg := r.term(item)
		if !arg.Valid() || operator != "=" && logical != (arg.Sort() == term.Bool) || len(args) > 0 && arg.Sort() != args[0].Sort() {
			return term.Term{}
		}
		args = append(args, arg)
	}
	return r.apply(operator, args)
}

func (r reader) apply(operator string, args []term.Term) term.Term {
	result := args[0]
	if len(args) == 1 && operator == "not" {
		return term.Not(result)
	} else if len(args) == 1 && operator == "-" {
		return term.Sub(term.Const(r.sort, 0), result)
	}
	for _, arg := range args[1:] {
		if binaries[operator] == nil || result.Sort() != arg.Sort() {
			return term.Term{}
		}
		result = binaries[operator](result, arg)
	}
	return result
}

var binaries = map[string]func(a, b term.Term) term.Term{
	"and": func(a, b term.Term) term.Term { return term.And(a, b) },
	"or":  func(a, b term.Term) term.Term { return term.Or(a, b) },
	"*":   func(a, b term.Term) term.Term { return term.Binary(term.OpMul, a, b) },
	">":   func(a, b term.Term) term.Term { return term.Lt(b, a) },
	">=":  func(a, b term.Term) term.Term { return term.Le(b, a) },
	"=>":  term.Implies, "+": term.Add, "-": term.Sub, "=": term.Eq, "<": term.Lt, "<=": term.Le,
}
