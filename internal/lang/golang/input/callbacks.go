package input

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"cosym/internal/exec"
	"cosym/internal/lang/golang/layout"
	"cosym/internal/lang/golang/query"
	"cosym/internal/term"
)

// dynamic writes the value in an interface: of a type that the program names, or of one made up for the purpose.
func (w *writer) dynamic(t types.Type, words []term.Term) string {
	if g := w.Global(t, words); g != nil {
		return w.qualified(g.Object())
	}
	if known := w.Program.TypeByID(words[0].Uint()); known != nil {
		inner := w.GoType(known)
		if sample, ok := w.SampleOf(inner); ok && sample.Source != "" {
			return w.sample(sample, t)
		} else if ok && !types.AssignableTo(inner, t) {
			return w.embedded(inner, words, t)
		} else if !layout.Boxed(inner) {
			return w.value(inner, words[1:], true)
		} else if text := w.wrapped(inner, w.record(inner, words[1])); text != "" {
			return text
		}
		return w.value(inner, w.record(inner, words[1]), true)
	}
	interfaces, uncomparable := []types.Type{t}, false
	for _, class := range w.Machine.Classes {
		if member := w.Machine.Class(class).Of(words[0]); w.Model.Holds(member) && w.GoType(class) != nil {
			interfaces = append(interfaces, w.GoType(class))
		} else if w.Model.Holds(member) {
			uncomparable = true
		}
	}
	return w.stub(interfaces, words[0], uncomparable)
}

// stub declares a type with the methods of the interfaces. Those that the failure calls return what it needs.
func (w *writer) stub(interfaces []types.Type, tag term.Term, uncomparable bool) string {
	var fields, methods, names []string
	name := ""
	for i, t := range interfaces {
		u := t.Underlying().(*types.Interface)
		_, named := types.Unalias(t).(*types.Named)
		embedded := i == 0 && named && u.NumMethods() > 0
		if embedded {
			fields = append(fields, w.typeText(t))
		}
		for method := range u.Methods() {
			results := w.answers(tag, method.Name(), method.Signature())
			if slices.Contains(names, method.Name()) {
				continue
			} else if names = append(names, method.Name()); embedded && results == nil {
				continue
			}
			if name == "" {
				name = w.fresh(stubStem)
			}
			w.private = w.private || !method.Exported()
			methods = append(methods, fmt.Sprintf("func (s %s) %s%s", name, method.Name(), w.body(method.Signature(), results, fmt.Sprintf("s.calls[%d]", len(methods)))))
		}
	}
	if uncomparable && len(fields)+len(methods) == 0 {
		return "[]int{}"
	} else if uncomparable {
		fields = append(fields, "_ []int")
	}
	if len(methods) == 0 {
		return "struct{" + strings.Join(fields, "; ") + "}{}"
	}
	value := name + "{}"
	if strings.Contains(strings.Join(methods, ""), "s.calls[") {
		fields, value = append(fields, fmt.Sprintf("calls *[%d]int", len(methods))), fmt.Sprintf("%s{calls: new([%d]int)}", name, len(methods))
	}
	w.decls = append(append(w.decls, "type "+name+" struct{ "+strings.Join(fields, "; ")+" }"), methods...)
	return value
}

func (w *writer) function(sig *types.Signature, code term.Term) string {
	results, counter := w.answers(code, "", sig), ""
	if len(results) > 1 {
		counter = w.fresh("calls")
		w.statements = append(w.statements, counter+" := 0")
	}
	return "func" + w.body(sig, results, counter)
}

// answers lists what the calls of a callback return in turn; the last stands for all that follow.
func (w *writer) answers(callee term.Term, method string, sig *types.Signature) (answers []string) {
	for _, hole := range w.callsOf(callee, method) {
		answers = append(answers, w.valueList(query.TupleTypes(sig.Results()), hole.Results))
	}
	for len(answers) > 1 && answers[len(answers)-1] == answers[len(answers)-2] {
		answers = answers[:len(answers)-1]
	}
	return answers
}

// callsOf lists the calls of a callback that are on the way to the failure.
func (w *writer) callsOf(callee term.Term, method string) []exec.Hole {
	return slices.DeleteFunc(slices.Clone(w.Outcome.Holes), func(hole exec.Hole) bool {
		return hole.Method != method || w.Model.Value(hole.Callee) != callee || !w.Model.Holds(hole.Path.Conjuncts()...)
	})
}

// valueList writes the values of some types, from the unknowns that are their words.
func (w *writer) valueList(ts []types.Type, cells []term.Term) string {
	var values []string
	for _, t := range ts {
		words := make([]term.Term, len(w.Layouts.Of(t).Words))
		for i := range words {
			words[i] = w.word(cells[i])
		}
		values, cells = append(values, w.value(t, words, false)), cells[len(words):]
	}
	return strings.Join(values, ", ")
}

// body writes a signature and a body that gives the answers in turn.
func (w *writer) body(sig *types.Signature, answers []string, counter string) string {
	var params, results []string
	for v := range sig.Params().Variables() {
		params = append(params, w.typeText(v.Type()))
	}
	if sig.Variadic() {
		params[len(params)-1] = "..." + params[len(params)-1][len("[]"):]
	}
	for v := range sig.Results().Variables() {
		if results = append(results, w.typeText(v.Type())); answers == nil {
			results[len(results)-1] = "_ " + results[len(results)-1]
		}
	}
	head := "(" + strings.Join(params, ", ") + ")"
	switch {
	case len(results) == 0:
		return head + " {}"
	case answers == nil:
		return head + " (" + strings.Join(results, ", ") + ") { return }"
	case len(results) == 1:
		head += " " + results[0]
	default:
		head += " (" + strings.Join(results, ", ") + ")"
	}
	var turns string
	for i, answer := range answers[:len(answers)-1] {
		turns += fmt.Sprintf("if %s == %d { %[1]s++; return %[3]s }; ", counter, i, answer)
	}
	return head + " { " + turns + "return " + answers[len(answers)-1] + " }"
}
