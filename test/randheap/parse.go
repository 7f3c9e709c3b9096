package randheap

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
)

var (
	ignored = regexp.MustCompile(`(?m)//.*|^\d+\.`)
	token   = regexp.MustCompile(`\w+|:=|->|[!<>]=|\S`)
	// levels has the operators, the loosest first.
	levels = [][]string{{"or"}, {"and"}, {"not"}, {"=", "!=", "<", "<=", ">", ">="}, {"+", "-"}, {"*"}}
)

type parser struct{ tokens []string }

type syntaxError struct{ error }

// Parse reads a program that is spelt in ASCII, with words for the Boolean operators.
func Parse(source string) (p *Program, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = cause.(syntaxError)
		}
	}()
	in := &parser{token.FindAllString(ignored.ReplaceAllString(source, ""), -1)}
	p = &Program{random: rand.New(rand.NewPCG(0, 4))}
	for len(in.tokens) > 0 {
		if !in.accept(";") {
			p.statements = append(p.statements, in.statement())
		}
	}
	p.inferTypes()
	return p, nil
}

func (in *parser) next() (text string) {
	if len(in.tokens) == 0 {
		panic(syntaxError{fmt.Errorf("the program ends early")})
	}
	text, in.tokens = in.tokens[0], in.tokens[1:]
	return text
}

func (in *parser) at(texts ...string) bool {
	return len(in.tokens) > 0 && slices.Contains(texts, in.tokens[0])
}

func (in *parser) accept(texts ...string) bool { return in.at(texts...) && in.next() != "" }

func (in *parser) expect(want string) {
	if got := in.next(); got != want {
		panic(syntaxError{fmt.Errorf("want %s, got %s", want, got)})
	}
}

func (in *parser) braces(item func()) {
	for in.expect("{"); !in.accept("}"); in.accept(",", ";") {
		item()
	}
}

func (in *parser) statement() (s statement) {
	switch {
	case len(in.tokens) > 1 && in.tokens[1] == ":":
		s.word = in.next() + in.next()
	case in.at("fail", "halt"):
		s.word = in.next()
	case in.accept("goto"):
		in.braces(func() {
			s.conditions = append(s.conditions, in.expression(0))
			in.expect("->")
			s.labels = append(s.labels, in.next())
		})
	default:
		s.target = in.operand()
		in.expect(":=")
		s.value = in.expression(0)
	}
	return s
}

func (in *parser) expression(level int) *expression {
	if level == len(levels) {
		return in.operand()
	} else if levels[level][0] == "not" && in.accept("not") {
		return apply("not", in.expression(level))
	}
	e := in.expression(level + 1)
	for in.at(levels[level]...) {
		e = apply(in.next(), e, in.expression(level+1))
	}
	return e
}

func (in *parser) operand() (e *expression) {
	switch text := in.next(); {
	case text == "-":
		return apply("-", in.operand())
	case text == "(":
		e = in.expression(0)
		in.expect(")")
	case text == "new":
		e = &expression{op: opNew}
		in.braces(func() {
			e.names = append(e.names, in.next())
			in.expect("=")
			e.args = append(e.args, in.expression(0))
		})
	case text == "null" || text == "true" || text == "false" || strings.Trim(text, "0123456789") == "":
		e = constant(text)
	default:
		for e = (&expression{op: opVariable, text: text}); in.accept("."); {
			e = field(e, in.next())
		}
	}
	return e
}
