package minipy

import (
	"slices"
	"strings"

	"cosym/internal/lang"
)

type parser struct {
	tokens       []token
	next         int
	depth, loops int
}

// foreign names the tokens that only the rest of Python has a use for.
var foreign = func() map[kind]string {
	names := map[kind]string{
		quoted: "a string", "[": "a list", "{": "a dict or a set", "/": "true division (// rounds down)",
		"@": "a decorator", "for": "a for loop", "def": "a nested function", ".": "an attribute",
	}
	for word := range words(`None as async await class del except finally from global import is lambda nonlocal raise try with yield
		** << >> & | ^ ~ := /= **= <<= >>= &= |= ^= @=`) {
		names[kind(word)] = "'" + word + "'"
	}
	return names
}()

func (p *parser) peek() token { return p.tokens[p.next] }

func (p *parser) take() token {
	t := p.peek()
	p.next = min(p.next+1, len(p.tokens)-1)
	return t
}

func (p *parser) sees(kinds ...kind) bool { return slices.Contains(kinds, p.peek().kind) }

func (p *parser) accept(k kind) bool {
	if !p.sees(k) {
		return false
	}
	p.take()
	return true
}

func (k kind) String() string {
	if strings.Contains(string(k), " ") {
		return string(k)
	}
	return "'" + string(k) + "'"
}

func (p *parser) expect(k kind) token {
	if !p.sees(k) {
		p.unexpected(k.String())
	}
	return p.take()
}

func (p *parser) unexpected(wanted string) {
	t := p.peek()
	if what := foreign[t.kind]; what != "" && wanted != indent.String() {
		outside(t.at, what)
	}
	lang.Reject(t.at, "expected %s, found %s", wanted, t.kind)
}

// nested is to be called on the way into a construct, and its result on the way out.
func (p *parser) nested() func() {
	if p.depth++; p.depth > maxNesting {
		lang.Reject(p.peek().at, "this is nested more than %d deep", maxNesting)
	}
	return func() { p.depth-- }
}

// list parses items with commas between them, and perhaps after them, up to a closing parenthesis.
func (p *parser) list(item func()) {
	for !p.sees(")") {
		if p.sees("*") {
			outside(p.peek().at, "a starred item")
		}
		if item(); !p.accept(",") {
			break
		}
	}
	p.expect(")")
}

func parse(path, source string) (all []*definition) {
	p := &parser{tokens: scan(path, source)}
	for !p.sees(end) {
		switch t := p.peek(); {
		case p.accept(quoted):
			p.expect(newline)
		case t.kind == "def":
			all = append(all, p.definition())
		case foreign[t.kind] != "" || t.kind == indent:
			p.unexpected("'def'")
		default:
			outside(t.at, "a statement outside a function")
		}
	}
	return all
}

func (p *parser) definition() *definition {
	p.take()
	t := p.expect(name)
	d := &definition{name: t.text, at: t.at, result: none}
	p.expect("(")
	p.list(func() {
		t := p.expect(name)
		if !p.accept(":") {
			lang.Reject(t.at, "%s needs a type: int, bool or tuple", t.text)
		} else if slices.ContainsFunc(d.params, func(q parameter) bool { return q.name == t.text }) {
			lang.Reject(t.at, "there are two parameters named %s", t.text)
		} else if len(d.params) == maxVariables {
			lang.Reject(t.at, "there are more than %d parameters", maxVariables)
		}
		if d.params = append(d.params, parameter{t.text, p.annotation()}); p.sees("=") {
			outside(p.peek().at, "a default value")
		}
	})
	if p.accept("->") && !p.accept("None") {
		d.result = p.annotation()
	}
	for d.body = p.suite("requires", "ensures"); len(d.body) > 0; d.body = d.body[1:] {
		if s := d.body[0]; s.kind == "requires" {
			d.requires = append(d.requires, s)
		} else if s.kind == "ensures" {
			d.ensures = append(d.ensures, s)
		} else {
			break
		}
	}
	return d
}

func (p *parser) annotation() typ {
	t := p.expect(name)
	if layouts[typ(t.text)] == nil || p.sees("[") {
		outside(t.at, "a type other than plain int, bool and tuple")
	}
	return typ(t.text)
}

var homes = map[kind]string{"requires": "a function", "ensures": "a function", "invariant": "the body of a loop"}

// suite parses a block, which may start with clauses of some kinds.
func (p *parser) suite(clauses ...kind) (body []*statement) {
	defer p.nested()()
	if p.expect(":"); p.accept(newline) {
		for p.expect(indent); !p.accept(dedent); {
			body = append(body, p.statements()...)
		}
	} else {
		body = p.simpleLine()
	}
	for _, s := range body {
		if homes[s.kind] == "" {
			clauses = nil
		} else if !slices.Contains(clauses, s.kind) {
			lang.Reject(s.at, "%s belongs at the top of %s", s.kind, homes[s.kind])
		}
	}
	return body
}

func (p *parser) statements() []*statement {
	if !p.sees("if", "while") {
		return p.simpleLine()
	}
	return []*statement{p.compound()}
}

func (p *parser) compound() *statement {
	t := p.take()
	s := &statement{kind: "if", at: t.at, value: p.expression()}
	if t.kind == "while" {
		p.loops++
		for s.kind, s.body = t.kind, p.suite("invariant"); len(s.body) > 0 && s.body[0].kind == "invariant"; s.body = s.body[1:] {
			s.invariants = append(s.invariants, s.body[0])
		}
		p.loops--
	} else if s.body = p.suite(); p.sees("elif") {
		s.otherwise = []*statement{p.compound()}
		return s
	}
	if p.accept("else") {
		s.otherwise = p.suite()
	}
	return s
}

func (p *parser) simpleLine() (all []*statement) {
	for all = p.simple(); p.accept(";") && !p.sees(newline); {
		all = append(all, p.simple()...)
	}
	p.expect(newline)
	return all
}

var (
	assignments = []kind{"=", "+=", "-=", "*=", "//=", "%="}
	// softKeywords are names wherever a statement assigns them.
	softKeywords = words("assume havoc requires ensures invariant")
)

func (p *parser) simple() (all []*statement) {
	start := p.next
	t := p.take()
	s := &statement{kind: t.kind, at: t.at}
	switch {
	case t.kind == quoted && p.sees(newline, ";"), t.kind == "pass":
		return nil
	case t.kind == "break" || t.kind == "continue":
		if p.loops == 0 {
			lang.Reject(t.at, "%s is outside a loop", t.kind)
		}
	case t.kind == "return":
		if !p.sees(newline, ";") {
			s.value = p.expressions()
		}
	case t.kind == "assert":
		if s.value = p.expression(); p.accept(",") && !p.accept(quoted) {
			outside(p.peek().at, "a message that is not a string")
		}
	case t.kind == name && p.sees(assignments...):
		op := p.take()
		if s.kind, s.target, s.value = "=", t.text, p.expressions(); op.kind != "=" {
			operands := []*expression{{kind: name, text: t.text, at: t.at}, s.value}
			s.value = &expression{kind: op.kind[:len(op.kind)-1], at: op.at, operands: operands, tokens: p.tokens[start:p.next]}
		}
	case t.kind == name && t.text == "havoc":
		for more := true; more; more = p.accept(",") {
			all = append(all, &statement{kind: "havoc", at: t.at, target: p.expect(name).text})
		}
		return all
	case t.kind == name && softKeywords[t.text]:
		s.kind, s.value = kind(t.text), p.expression()
	default:
		p.next = start
		s.kind, s.value = call, p.expressions()
	}
	if p.sees(assignments...) || p.sees(":") && s.kind == call && s.value.kind == name {
		outside(p.peek().at, "an assignment to anything but one plain name")
	}
	return []*statement{s}
}
