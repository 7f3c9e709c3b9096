package minipy

import "cosym/internal/ir"

// node makes an expression of the tokens from start up to the next.
func (p *parser) node(start int, k kind, at ir.Position, operands ...*expression) *expression {
	return &expression{kind: k, at: at, operands: operands, tokens: p.tokens[start:p.next]}
}

// expressions parses an expression, or a tuple without parentheses.
func (p *parser) expressions() *expression {
	start := p.next
	items := []*expression{p.expression()}
	if !p.sees(",") {
		return items[0]
	}
	for p.accept(",") && !p.sees(newline, ";", ")", "=") {
		items = append(items, p.expression())
	}
	return p.node(start, display, p.tokens[start].at, items...)
}

func (p *parser) expression() *expression {
	defer p.nested()()
	start := p.next
	value := p.disjunction()
	if t := p.peek(); p.accept("if") {
		condition := p.disjunction()
		p.expect("else")
		return p.node(start, "if", t.at, condition, value, p.expression())
	}
	return value
}

func (p *parser) leftToRight(operand func() *expression, operators ...kind) *expression {
	start := p.next
	e := operand()
	for p.sees(operators...) {
		t := p.take()
		e = p.node(start, t.kind, t.at, e, operand())
	}
	return e
}

func (p *parser) prefixed(operand func() *expression, operators ...kind) *expression {
	if !p.sees(operators...) {
		return operand()
	}
	defer p.nested()()
	start := p.next
	t := p.take()
	return p.node(start, t.kind, t.at, p.prefixed(operand, operators...))
}

func (p *parser) disjunction() *expression { return p.leftToRight(p.conjunction, "or") }
func (p *parser) conjunction() *expression { return p.leftToRight(p.negation, "and") }
func (p *parser) negation() *expression    { return p.prefixed(p.comparison, "not") }
func (p *parser) sum() *expression         { return p.leftToRight(p.product, "+", "-") }
func (p *parser) product() *expression     { return p.leftToRight(p.signed, "*", "//", "%") }
func (p *parser) signed() *expression      { return p.prefixed(p.primary, "+", "-") }

func (p *parser) comparison() *expression {
	start := p.next
	operands := []*expression{p.sum()}
	var operators []token
	for p.sees("==", "!=", "<", "<=", ">", ">=", "in", "not") {
		t := p.take()
		if t.kind == "not" {
			p.expect("in")
			t.kind = notIn
		}
		operators, operands = append(operators, t), append(operands, p.sum())
	}
	if operators == nil {
		return operands[0]
	}
	e := p.node(start, chain, operators[0].at, operands...)
	e.operators = operators
	return e
}

func (p *parser) primary() *expression {
	start := p.next
	e := p.atom()
	for p.sees("(", "[", ".") {
		switch t := p.take(); t.kind {
		case "(":
			if e.kind != name {
				outside(t.at, "a call of anything but a name")
			}
			callee := e
			e = p.node(start, call, callee.at, p.arguments()...)
			e.text = callee.text
		case "[":
			k, bounds := p.subscript()
			e = p.node(start, k, t.at, append([]*expression{e}, bounds...)...)
		default:
			if p.take().text != "count" || !p.accept("(") {
				outside(t.at, "an attribute other than count")
			}
			e = p.node(start, counting, t.at, append([]*expression{e}, p.arguments()...)...)
		}
	}
	return e
}

func (p *parser) subscript() (kind, []*expression) {
	bounds := make([]*expression, 2)
	if !p.sees(":") {
		if bounds[0] = p.expression(); p.accept("]") {
			return index, bounds[:1]
		} else if !p.sees(":") {
			p.unexpected("']'")
		}
	}
	if p.take(); !p.sees("]", ":") {
		bounds[1] = p.expression()
	}
	if p.sees(":") {
		outside(p.peek().at, "a slice with a step")
	}
	p.expect("]")
	return slice, bounds
}

func (p *parser) arguments() (all []*expression) {
	p.list(func() {
		if all = append(all, p.generated(p.expression())); p.sees("=") {
			outside(p.peek().at, "a keyword argument")
		}
	})
	return all
}

// generated parses the clauses that make an element into a generator, if there are any.
func (p *parser) generated(element *expression) *expression {
	if !p.sees("for") {
		return element
	}
	e := &expression{kind: generator, at: p.peek().at, operands: []*expression{element}}
	for p.sees("for", "if") {
		defer p.nested()()
		t := p.take()
		clause := &expression{kind: t.kind, at: t.at}
		if t.kind == "for" {
			if clause.text = p.expect(name).text; p.sees(",") {
				outside(p.peek().at, "unpacking")
			}
			p.expect("in")
		}
		clause.operands = []*expression{p.disjunction()}
		e.operands = append(e.operands, clause)
	}
	return e
}

func (p *parser) atom() *expression {
	if !p.sees(name, number, "True", "False", "(") {
		p.unexpected("an expression")
	}
	start := p.next
	t := p.take()
	if t.kind != "(" {
		e := p.node(start, t.kind, t.at)
		e.text = t.text
		return e
	} else if p.accept(")") {
		return p.node(start, display, t.at)
	}
	e := p.generated(p.expressions())
	p.expect(")")
	return e
}
