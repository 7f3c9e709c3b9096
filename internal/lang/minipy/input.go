package minipy

import (
	"errors"
	"slices"
	"strings"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/term"
)

func callText(d *definition, args, havocs []string) string {
	text := d.name + "(" + strings.Join(args, ", ") + ")"
	if len(havocs) > 0 {
		text += " with havoc " + strings.Join(havocs, ", ")
	}
	return text
}

// Input compiles a call, such as "f(1, (2, 3)) with havoc 4, True".
func (p *Program) Input(text string) (check.Input, error) { return p.inputs.Get(text, p.caller) }

func (p *Program) caller(text string) (_ *ir.Func, err error) {
	defer lang.Catch(&err)
	source := &parser{tokens: scan(lang.InputFile, text)}
	e := source.expression()
	var havocs []*expression
	if source.accept("with") && source.expect(name).text == "havoc" {
		for more := true; more; more = source.accept(",") {
			havocs = append(havocs, source.expression())
		}
	}
	source.expect(newline)
	source.expect(end)
	f := &ir.Func{Name: lang.InputFile, Unit: lang.InputFile, Position: e.at}
	l := p.newLowering(f)
	l.supplyValues(havocs)
	result := l.value(e)
	f.Results = layouts[result.typ]
	l.Return(result.words...)
	l.finish(f)
	return f, nil
}

// spell writes constant words as a literal.
func spell(words []term.Term, element func(row term.Term) term.Term) string {
	switch {
	case len(words) == 0:
		return "None"
	case words[0] == term.True:
		return "True"
	case words[0] == term.False:
		return "False"
	case len(words) == 1:
		return words[0].Big().String()
	}
	items := make([]string, words[1].Int())
	for i := range items {
		items[i] = element(term.Whole(int64(i))).Big().String()
	}
	if len(items) == 1 {
		return "(" + items[0] + ",)"
	}
	return "(" + strings.Join(items, ", ") + ")"
}

const maxWritten = 20_000

// literals writes the values that a model gives to words.
func literals(w *check.Witness, words []term.Term) (texts []string, err error) {
	for len(words) > 0 {
		first, values := words[0], []term.Term{w.Model.Value(words[0])}
		if first.Sort() == term.Addr {
			if values = append(values, w.Model.Value(words[1])); values[1].Int() > maxWritten {
				return nil, errors.New("it needs a tuple that is too long to write")
			}
		}
		element := func(row term.Term) term.Term { return w.Model.Value(w.Machine.Space.Initial(elements, first, row)) }
		texts, words = append(texts, spell(values, element)), words[len(values):]
	}
	return texts, nil
}

func (p *Program) write(d *definition, w *check.Witness) (check.Input, error) {
	var chosen []term.Term
	for _, h := range w.Outcome.Havocs {
		if w.Model.Holds(h.Path.Conjuncts()...) {
			chosen = append(chosen, h.Value)
		}
	}
	texts, err := literals(w, slices.Concat(w.Args, chosen))
	if err != nil {
		return nil, err
	}
	return lang.Written(p, w, callText(d, texts[:len(d.params)], texts[len(d.params):]))
}
