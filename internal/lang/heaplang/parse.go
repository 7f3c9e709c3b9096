package heaplang

import (
	"slices"

	"cosym/internal/lang"
)

// expression is its token applied to its operands. A field access has the kind "." and the field's text and position.
type expression struct {
	token
	operands []*expression
	fields   []token // of new, one for each operand
	depth    int
}

// Operation implements lang.Expression.
func (e *expression) Operation() (string, []*expression) { return string(e.kind), e.operands }

// statement has the kind ":" for a label, or ":=", "goto", "fail" or "halt".
type statement struct {
	token
	target, value *expression
	cases         []jump
}

type jump struct {
	condition *expression
	label     token
}

type parser struct {
	scanner
	next    token
	nesting int
	isInput bool
}

// parse reads a program, or an input: assignments only, which may be written with = too.
func parse(file, source string, isInput bool) (statements []statement) {
	p := &parser{scanner: newScanner(file, source), isInput: isInput}
	for p.advance(); p.next.kind != end; {
		if !p.accept(";") {
			statements = append(statements, p.statement())
		}
	}
	return statements
}

func (p *parser) advance() (t token) {
	t, p.next = p.next, p.scan()
	return t
}

func (p *parser) accept(k kind) bool {
	found := p.next.kind == k
	if found {
		p.advance()
	}
	return found
}

func (p *parser) expect(k kind, wanted string) token {
	if p.next.kind != k {
		lang.Reject(p.next.at, "expected %s, found %s", wanted, p.next)
	}
	return p.advance()
}

func (p *parser) statement() (s statement) {
	switch k := p.next.kind; {
	case p.isInput:
		s.token = p.expect(name, "an assignment, such as n := 3")
	case k == "fail" || k == "halt":
		return statement{token: p.advance()}
	case k == "goto":
		s.token = p.advance()
		p.braces(func() {
			condition := p.expression()
			p.expect("->", "-> after the condition")
			s.cases = append(s.cases, jump{condition, p.expect(name, "a label")})
		})
		if len(s.cases) == 0 {
			lang.Reject(s.at, "goto needs a case, such as {true -> Label}")
		}
		return s
	default:
		if s.token = p.expect(name, "a statement"); p.accept(":") {
			s.kind = ":"
			return s
		}
	}
	s.target, s.kind = p.location(s.token), ":="
	if !p.isInput || !p.accept("=") {
		p.expect(":=", ":= after "+s.target.path())
	}
	s.value = p.expression()
	return s
}

func (p *parser) braces(item func()) {
	p.expect("{", "{")
	for !p.accept("}") {
		if item(); !p.accept(",") && !p.accept(";") {
			p.expect("}", "a comma or }")
			return
		}
	}
}

func node(t token, operands ...*expression) *expression {
	e := &expression{token: t, operands: operands}
	for _, operand := range operands {
		e.depth = max(e.depth, operand.depth+1)
	}
	limitNesting(t, e.depth)
	return e
}

func limitNesting(t token, depth int) {
	if depth > maxNesting {
		lang.Reject(t.at, "the expression is nested more deeply than the limit of %d", maxNesting)
	}
}

func (p *parser) location(variable token) *expression {
	e := node(variable)
	for p.accept(".") {
		field := p.expect(name, "the name of a field")
		field.kind = "."
		e = node(field, e)
	}
	return e
}

// path spells a location.
func (e *expression) path() string {
	if e.kind == "." {
		return e.operands[0].path() + "." + e.text
	}
	return e.text
}

// levels has the binary operators, the loosest first.
var levels = [][]kind{{"or"}, {"and"}, comparisons: {"=", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*"}}

const comparisons = 2

func (p *parser) expression() *expression { return p.binary(0) }

func (p *parser) binary(level int) *expression {
	if level == len(levels) {
		return p.operand()
	}
	e := p.binary(level + 1)
	for count := 0; slices.Contains(levels[level], p.next.kind); count++ {
		if level == comparisons && count > 0 {
			lang.Reject(p.next.at, "comparisons do not chain; join them with and")
		}
		operator := p.advance()
		e = node(operator, e, p.binary(level+1))
	}
	return e
}

func (p *parser) operand() *expression {
	p.nesting++
	defer func() { p.nesting-- }()
	limitNesting(p.next, p.nesting)
	switch t := p.advance(); t.kind {
	case name:
		return p.location(t)
	case number, "null", "true", "false":
		return node(t)
	case "-":
		return node(t, p.operand())
	case "not":
		return node(t, p.binary(comparisons))
	case "(":
		e := p.expression()
		p.expect(")", ")")
		return e
	case "new":
		return p.object(t)
	default:
		lang.Reject(t.at, "expected an expression, found %s", t)
		return nil
	}
}

func (p *parser) object(keyword token) *expression {
	var fields []token
	var values []*expression
	given := map[string]bool{}
	p.braces(func() {
		field := p.expect(name, "the name of a field")
		if given[field.text] {
			lang.Reject(field.at, "the field %s is given twice", field.text)
		}
		p.expect("=", "= after "+field.text)
		given[field.text], fields, values = true, append(fields, field), append(values, p.expression())
	})
	e := node(keyword, values...)
	e.fields = fields
	return e
}
