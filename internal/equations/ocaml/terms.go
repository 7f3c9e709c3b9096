package ocaml

import (
	"fmt"
	"strconv"
	"strings"

	"cosym/internal/equations"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/term"
)

// scope writes the terms of one function. A Bool is a bool, an Integer a Whole.t, and anything else an int64.
type scope struct {
	*translator
	objects  heap.Names
	bindings string
	bound    map[string]string // the names of expressions
	shared   map[term.Term]string
	sources  map[*heap.Source]string
}

func (t *translator) newScope(terms []term.Term, objects heap.Names) *scope {
	s := &scope{translator: t, objects: objects, bound: map[string]string{}, shared: map[term.Term]string{}, sources: map[*heap.Source]string{}}
	for _, shared := range equations.Shared(terms, 0) {
		s.shared[shared] = s.value(shared)
	}
	return s
}

// bind has an expression evaluated once, at the top of the function.
func (s *scope) bind(expression string) string {
	if expression[0] != '(' {
		return expression
	} else if s.bound[expression] == "" {
		s.bound[expression] = fmt.Sprint("t", len(s.bound)+1)
		s.bindings += fmt.Sprintf("  let %s = %s in\n", s.bound[expression], expression[1:len(expression)-1])
	}
	return s.bound[expression]
}

func (s *scope) value(t term.Term) string { return s.bind(s.expression(t)) }

func (s *scope) boxed(t term.Term) string {
	box, _ := conversions(t.Sort())
	return call(box, s.expression(t))
}

// conversions are the functions to and from the values of heaps.
func conversions(sort term.Sort) (box, unbox string) {
	switch sort {
	case term.Bool:
		return "of_truth", "truth"
	case term.Integer:
		return "Whole", "whole"
	}
	return "Word", "word"
}

func (s *scope) region(r *ir.Region) string {
	s.regions[r.Name] = true
	return quote(r.Name)
}

func digits(constant term.Term) string {
	if constant.Sort() == term.Integer {
		return constant.String()
	}
	return strconv.FormatInt(int64(constant.Uint()), 10)
}

func (s *scope) constant(t term.Term) string {
	switch t.Sort() {
	case term.Bool:
		return t.String()
	case term.Integer:
		return call("z", quote(digits(t)))
	case term.Addr:
		if index, offset := equations.Allocation(s.objects, t); index >= 0 {
			return fmt.Sprintf("(fresh tau %dL %dL)", index, offset)
		}
	}
	if int64(t.Uint()) < 0 {
		return "(" + digits(t) + "L)"
	}
	return digits(t) + "L"
}

// narrowed clears the bits above a sort.
func (s *scope) narrowed(sort term.Sort, expression string) string {
	if sort >= term.I64 {
		return expression
	}
	s.usesWords = true
	return call("low", strconv.Itoa(int(sort)), expression)
}

// infix has the operators of logic and of Integers.
var infix = map[term.Op]string{term.OpAnd: "&&", term.OpEq: "=", term.OpAdd: "+!", term.OpMul: "*!", term.OpSLt: "<!"}

// expression is a name, a literal, or in parentheses.
func (s *scope) expression(t term.Term) string {
	if t.IsConst() {
		return s.constant(t)
	} else if s.shared[t] != "" {
		return s.shared[t]
	}
	args := make([]string, len(t.Args()))
	for i, arg := range t.Args() {
		args[i] = s.expression(arg)
	}
	op, sort := t.Op(), t.Sort()
	switch {
	case op == term.OpApp:
		return s.cell(t, args)
	case op == term.OpSum:
		return s.narrowed(sort, s.sum(t, args))
	case op == term.OpField:
		return fmt.Sprintf("(%s +%% %dL)", args[0], t.Field().Offset)
	case op == term.OpNot:
		return call("not", args...)
	case op == term.OpIte:
		return fmt.Sprintf("(if %s then %s else %s)", args[0], args[1], args[2])
	case op == term.OpAnd || op == term.OpEq || t.Arg(0).Sort() == term.Integer && infix[op] != "":
		return "(" + args[0] + " " + infix[op] + " " + args[1] + ")"
	case t.Arg(0).Sort() == term.Integer:
		return s.narrowed(sort, call("Whole."+op.String(), args...))
	}
	s.usesWords = true
	function := fmt.Sprint("Word.", op, " ", t.Arg(0).Sort().Width())
	if op.Converts() {
		function += fmt.Sprint(" ", sort.Width())
	}
	return s.narrowed(sort, call(function, args...))
}

func (s *scope) cell(t term.Term, args []string) string {
	_, unbox := conversions(t.Sort())
	if v := s.Variable(t); v != nil {
		return s.narrowed(t.Sort(), call(unbox, call("tau", s.variable(v))))
	}
	return s.narrowed(t.Sort(), call(unbox, fmt.Sprintf("(tau (Cell (%s, %s, %s)))", s.region(s.Region(t)), args[0], asRow(t.Arg(1), args[1]))))
}

func (s *scope) sum(t term.Term, atoms []string) string {
	plus, times := " +% ", " *% "
	if t.Sort() == term.Integer {
		plus, times = " +! ", " *! "
	}
	_, coefs, constant := t.Linear()
	for i, coef := range coefs {
		if coef != 1 {
			atoms[i] = s.constant(term.Const(t.Sort(), coef)) + times + atoms[i]
		}
	}
	if constant != 0 {
		atoms = append(atoms, s.constant(term.Const(t.Sort(), constant)))
	}
	return "(" + strings.Join(atoms, plus) + ")"
}
