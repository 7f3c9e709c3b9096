package ocaml

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/equations"
	"cosym/internal/heap"
	"cosym/internal/term"
)

// definite defines the find of a definite heap, and returns its name.
func (t *translator) definite(d *equations.Definite) string {
	s := t.newScope(d.Terms(), d.Names)
	var cases string
	for _, a := range d.Assignments {
		cases += fmt.Sprintf("  | %s -> %s\n", t.variable(a.Variable), s.bind(s.boxed(a.Value)))
	}
	if n := len(d.Names.Objects); n > 0 {
		cases += "  | Allocations -> " + s.bind(fmt.Sprintf("(Word (word (tau Allocations) +%% %dL))", n)) + "\n"
	}
	cases += s.steps(d.Effect)
	t.count++
	name := fmt.Sprint("find_sigma", t.count)
	fmt.Fprintf(&t.definites, "\nlet %s (tau : heap) : heap =\n%s  function\n%s", name, s.bindings, cases)
	return name
}

// steps are the cases of a function that reads an effect, the last write first.
func (s *scope) steps(e *heap.Effect) (cases string) {
	for _, step := range slices.Backward(e.Steps) {
		var tests []string
		if step.Guard != term.True {
			tests = append(tests, s.value(step.Guard))
		}
		if tests = append(tests, "column = "+s.value(step.Column)); step.Count.Valid() {
			tests = append(tests, fmt.Sprintf("Int64.unsigned_compare (row -%% %s) %s < 0", s.row(step.Row), s.row(step.Count)))
		} else if step.Row.Valid() {
			tests = append(tests, "row = "+s.row(step.Row))
		}
		var value string
		if from := step.From; from != nil {
			value = fmt.Sprintf("%s (Cell (%s, %s, row -%% %s +%% %s))", s.source(from), s.region(from.Region), s.value(from.Column), s.row(step.Row), s.row(from.Row))
		} else {
			value = s.bind(s.boxed(step.Value))
		}
		cases += fmt.Sprintf("  | Cell (%s, column, row) when %s -> %s\n", s.region(step.Region), strings.Join(tests, " && "), value)
	}
	return cases + "  | x -> tau x\n"
}

func (s *scope) row(t term.Term) string { return asRow(t, s.value(t)) }

// asRow gives the row of a cell as a word, which it is not in a run of Integers.
func asRow(t term.Term, text string) string {
	if t.Sort() == term.Integer {
		return call("Whole.wrap", text)
	}
	return text
}

// source is the heap that a copy reads.
func (s *scope) source(from *heap.Source) string {
	if len(from.Effect.Steps) == 0 {
		return "tau"
	} else if s.sources[from] == "" {
		s.sources[from] = s.bind("(function\n" + s.steps(from.Effect) + "  )")
	}
	return s.sources[from]
}

const maxStaticWords = 1 << 18

// staticData spells the static objects, column by column.
func (t *translator) staticData() (string, error) {
	var out strings.Builder
	words := 0
	for _, static := range t.Statics {
		if static.Object == nil {
			return "", refusal(t.System, "it uses a package variable whose initial value is not known")
		}
		for column := range static.Columns {
			var rows []string
			for row, b := range []byte(column.Bytes) {
				rows = append(rows, fmt.Sprint(row, "=", b))
			}
			for row, word := range column.Words {
				rows = append(rows, fmt.Sprint(row, "=", digits(word)))
			}
			if words += len(rows); words > maxStaticWords {
				return "", refusal(t.System, fmt.Sprintf("its package variables hold over %d words", maxStaticWords))
			} else if len(rows) > 0 {
				fmt.Fprintf(&out, "\n  (%s, %dL, %q);", quote(column.Region.Name), static.ID.Address().Uint()+uint64(column.Offset), strings.Join(rows, " "))
			}
		}
	}
	return out.String(), nil
}
