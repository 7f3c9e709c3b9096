// Package randheap makes random programs and mutants in the heap language, and runs them
// on an interpreter of its own that shares no code with cosym.
package randheap

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
)

type typ int

const (
	integer typ = iota
	boolean
	reference
)

// The names of each type. Every program has them all.
var (
	variables = names{integer: {"i", "j", "n"}, boolean: {"b"}, reference: {"p", "q", "r"}}
	fields    = names{integer: {"Key"}, boolean: {"Mark"}, reference: {"Next", "Next", "Side"}}
)

// declarations is never run. It gives each name its type, whatever the program does with it.
const declarations = "i := j + n  b := not b  p := new {Key = 0, Mark = true, Next = q, Side = r}  q := p  r := p\n"

// expression has as its op an operator, or one of these.
type expression struct {
	op    string
	text  string
	args  []*expression
	names []string // of the fields of new
}

const (
	opConstant = "constant"
	opVariable = "variable"
	opField    = "field"
	opNew      = "new"
)

// statement is one line: an assignment, a goto, or a word such as "fail" or "L1:".
type statement struct {
	target, value *expression
	conditions    []*expression
	labels        []string
	word          string
}

// Program has one statement on each line. A random one halts only by getting to its end.
type Program struct {
	random            *rand.Rand
	statements        []statement
	labels            int
	variables, fields names
	declarations      string
}

const exit = "Done"

// New makes a program from a seed.
func New(seed uint64) *Program {
	p := &Program{random: rand.New(rand.NewPCG(seed, 4)), variables: variables, fields: fields, declarations: declarations}
	labels := make([]string, 1+p.random.IntN(4))
	for i := range labels {
		labels[i] = p.newLabel()
	}
	// Jumps go anywhere, so that loops overlap and have several entries.
	anywhere := func() string { return pick(p, append(labels, exit)...) }
	p.piece(anywhere)
	for _, label := range labels {
		p.word(label + ":")
		for range 1 + p.random.IntN(3) {
			p.piece(anywhere)
		}
	}
	p.jump(p.expression(boolean, 2), exit)
	p.word("fail")
	p.word(exit + ":")
	return p
}

func pick[T string | typ | *expression | *object](p *Program, from ...T) T {
	return from[p.random.IntN(len(from))]
}

func (p *Program) newLabel() string {
	p.labels++
	return fmt.Sprint("L", p.labels)
}

func (p *Program) word(text string) { p.statements = append(p.statements, statement{word: text}) }

func (p *Program) assign(target, value *expression) {
	p.statements = append(p.statements, statement{target: target, value: value})
}

func (p *Program) jump(condition *expression, label string) {
	p.statements = append(p.statements, statement{conditions: []*expression{condition}, labels: []string{label}})
}

func constant(text string) *expression { return &expression{op: opConstant, text: text} }

func apply(op string, args ...*expression) *expression { return &expression{op: op, args: args} }

func field(of *expression, name string) *expression {
	return &expression{op: opField, text: name, args: []*expression{of}}
}

func (p *Program) variable(t typ) *expression {
	return &expression{op: opVariable, text: pick(p, variables[t]...)}
}

func (p *Program) piece(anywhere func() string) {
	t, cursor, counter := pick(p, integer, integer, boolean, reference, reference), p.variable(reference), p.variable(integer)
	isNull, countDown := apply("=", cursor, constant("null")), func() { p.assign(counter, apply("-", counter, constant("1"))) }
	switch p.random.IntN(9) {
	case 0: // walk a list
		p.loop(isNull, func() {
			p.assign(field(cursor, pick(p, fields[t]...)), p.expression(t, 1))
			p.assign(cursor, field(cursor, "Next"))
		})
	case 1: // build one
		p.loop(apply("<=", counter, constant("0")), func() {
			p.assign(cursor, &expression{op: opNew, names: []string{"Key", "Next"}, args: []*expression{p.expression(integer, 1), cursor}})
			if countDown(); p.random.IntN(3) == 0 {
				p.piece(anywhere)
			}
		})
	case 2:
		countDown()
		p.jump(apply(">", counter, constant("0")), anywhere())
	case 3:
		p.statements = append(p.statements, statement{
			conditions: []*expression{p.expression(boolean, 2), p.expression(boolean, 1)}, labels: []string{anywhere(), anywhere()},
		})
	case 4, 5:
		p.jump(isNull, anywhere())
		p.assign(field(cursor, pick(p, fields[t]...)), p.expression(t, 2))
	default:
		p.assign(p.variable(t), p.expression(t, 2))
	}
}

func (p *Program) loop(until *expression, body func()) {
	head, after := p.newLabel(), p.newLabel()
	p.word(head + ":")
	p.jump(until, after)
	body()
	p.jump(constant("true"), head)
	p.word(after + ":")
}

// number is small, or near the limit of a machine integer.
func (p *Program) number() *big.Int {
	v := big.NewInt(p.random.Int64N(5))
	if p.random.IntN(12) == 0 {
		v.Sub(new(big.Int).Lsh(big.NewInt(1), 62+p.random.UintN(3)), v)
	}
	return v
}

func (p *Program) expression(t typ, depth int) *expression {
	operand := func(t typ) *expression { return p.expression(t, p.random.IntN(depth)) }
	switch kind := p.random.IntN(10); {
	case kind == 0:
		owner := p.variable(reference)
		if p.random.IntN(4) == 0 {
			owner = field(owner, "Next")
		}
		return field(owner, pick(p, fields[t]...))
	case depth == 0 && kind < 3:
		return constant([...]string{p.number().String(), pick(p, "true", "false"), "null"}[t])
	case depth == 0 || t == reference && kind < 6:
		return p.variable(t)
	case t == reference:
		other := pick(p, boolean, reference)
		return &expression{op: opNew, names: []string{"Key", pick(p, fields[other]...)}, args: []*expression{operand(integer), operand(other)}}
	case t == integer && kind == 1:
		return apply("-", operand(t))
	case t == integer:
		return apply(pick(p, "+", "+", "-", "-", "*"), operand(t), operand(t))
	case kind == 1:
		return apply("not", operand(t))
	case kind < 4:
		return apply(pick(p, "and", "or"), operand(t), operand(t))
	case kind < 7:
		return apply(pick(p, "<", "<=", ">", ">="), operand(integer), operand(integer))
	}
	compared := pick(p, integer, boolean, reference, reference)
	return apply(pick(p, "=", "!="), operand(compared), operand(compared))
}

func (e *expression) String() string {
	switch {
	case e.op == opField:
		return e.args[0].String() + "." + e.text
	case e.op == opNew:
		parts := make([]string, len(e.args))
		for i, arg := range e.args {
			parts[i] = e.names[i] + " = " + arg.String()
		}
		return "new {" + strings.Join(parts, ", ") + "}"
	case len(e.args) == 1:
		return fmt.Sprintf("(%s %s)", e.op, e.args[0])
	case len(e.args) == 2:
		return fmt.Sprintf("(%s %s %s)", e.args[0], e.op, e.args[1])
	}
	return e.text
}

func (s statement) String() string {
	if s.target != nil {
		return s.target.String() + " := " + s.value.String()
	} else if s.word != "" {
		return s.word
	}
	cases := make([]string, len(s.labels))
	for i, label := range s.labels {
		cases[i] = s.conditions[i].String() + " -> " + label
	}
	return "goto {" + strings.Join(cases, ", ") + "}"
}

// Source is the text of the program.
func (p *Program) Source() string { return p.sourceWith("") }

func (p *Program) sourceWith(ending string) string {
	var text strings.Builder
	for _, s := range p.statements {
		text.WriteString(s.String() + "\n")
	}
	return text.String() + ending + "halt\n" + p.declarations
}
