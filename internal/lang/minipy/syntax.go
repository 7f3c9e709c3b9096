package minipy

import (
	"slices"
	"strings"

	"cosym/internal/ir"
)

// The kinds of node that no one token names.
const (
	chain     kind = "a comparison" // operands, with the operators between them
	display   kind = "a tuple"
	call      kind = "a call"
	counting  kind = "a count" // the tuple, the value
	index     kind = "an index"
	slice     kind = "a slice" // the tuple and two bounds, each of which may be nil
	generator kind = "a generator"
	notIn     kind = "not in"
)

// expression is a node. The operands of "if" are the condition and the two values; those of a
// generator, its element and then its clauses: "for", with the variable as its text, and "if".
type expression struct {
	kind      kind
	text      string
	at        ir.Position
	operands  []*expression
	operators []token
	tokens    []token
}

// Operation implements lang.Expression.
func (e *expression) Operation() (string, []*expression) { return string(e.kind), e.operands }

// String is the source, on one line.
func (e *expression) String() string {
	var text strings.Builder
	for i, t := range e.tokens {
		if i > 0 && t.spaced {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}

func (e *expression) walk(visit func(*expression)) {
	if e != nil {
		visit(e)
		for _, operand := range e.operands {
			operand.walk(visit)
		}
	}
}

func (e *expression) conjuncts() []*expression {
	if e.kind != "and" {
		return []*expression{e}
	}
	return append(e.operands[0].conjuncts(), e.operands[1].conjuncts()...)
}

// statement has its keyword as its kind, or "=", or call for an expression alone.
type statement struct {
	kind            kind
	at              ir.Position
	target          string // of "=" and havoc
	value           *expression
	invariants      []*statement
	body, otherwise []*statement
}

func walk(statements []*statement, visit func(*statement)) {
	for _, s := range statements {
		visit(s)
		walk(s.body, visit)
		walk(s.otherwise, visit)
	}
}

// assigned lists the variables that statements may change.
func assigned(statements []*statement) (names []string) {
	walk(statements, func(s *statement) {
		if s.target != "" && !slices.Contains(names, s.target) {
			names = append(names, s.target)
		}
	})
	return names
}

type parameter struct {
	name string
	typ  typ
}

type definition struct {
	name              string
	at                ir.Position
	params            []parameter
	result            typ
	requires, ensures []*statement
	body              []*statement

	// called checks the precondition, and entry assumes it.
	called, entry *ir.Func
}
