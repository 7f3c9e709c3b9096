package scenario

import (
	"fmt"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/history"
	"cosym/internal/lang/golang/query"
)

// Scenario is one way to call a function. Its texts name a column as a field of tt.
type Scenario struct {
	// Label tells it from the others of its function. It may be empty.
	Label   string
	Columns []Column
	Setup   []Statement
	Call    string
	Results []string
	Checks  []Check
}

// Column is an input of the table.
type Column struct{ Name, Type string }

// Statement is one that comes before the call.
type Statement struct {
	Text string
	// The call is made only if Error is nil afterwards, and Refusal is false. Either may be empty.
	Error, Refusal string
}

// Planner lists the scenarios of the functions of one package. It builds go/ssa.
type Planner struct {
	history.Planner
	Names *Names
}

const maxScenarios = 96

// Plan lists those of a function, the plainest first.
func (p *Planner) Plan(fn *ssa.Function) (scenarios []*Scenario) {
	histories, known := p.ForTests(fn), map[string]bool{}
	// Diagonally, since the first histories and the first variants are both the likeliest to pay.
	for sum := 0; sum < len(histories)+2*maxVariants && len(scenarios) < maxScenarios; sum++ {
		for variant := range min(sum/2+1, maxVariants) {
			if i := sum - 2*variant; i < len(histories) {
				if s := p.write(fn, histories[i], variant); s != nil && !known[s.Source()] {
					known[s.Source()], scenarios = true, append(scenarios, s)
				}
			}
		}
	}
	return scenarios
}

// writer writes one scenario. It implements history.Speller.
type writer struct {
	*Planner
	Scenario
	variant           int
	columns, declared map[string]bool
	// watched are the arguments to look at afterwards.
	watched []Check
	// unnameable says that it has used a name that a test cannot.
	unnameable bool
}

func (w *writer) Type(t types.Type) string {
	w.unnameable = w.unnameable || w.Names.Inside && !w.Names.CanSpell(t)
	return types.TypeString(t, w.Names.Of)
}

func (w *writer) Name(object types.Object) string {
	w.unnameable = w.unnameable || w.Names.Inside && !w.Names.CanName(object)
	return strings.TrimPrefix(w.Names.Of(object.Pkg())+"."+object.Name(), ".")
}

func (*writer) IsZero(types.Type, string) bool { return false }

func (p *Planner) write(fn *ssa.Function, h *history.History, variant int) *Scenario {
	w := &writer{Planner: p, variant: variant, columns: map[string]bool{}, declared: map[string]bool{}}
	for _, c := range h.Calls {
		if c.Makes != nil {
			w.declared[c.Makes.Name] = true
		}
	}
	params := make([]string, len(h.Params))
	for i, param := range h.Params {
		params[i] = w.argument(param)
	}
	for _, c := range h.Calls[:len(h.Calls)-1] {
		w.Setup = append(w.Setup, w.statement(c, c.Expression(w, params)))
		w.Label += Title(c.Callee.Name())
	}
	w.Call = h.Calls[len(h.Calls)-1].Expression(w, params)
	w.checkResults(fn.Signature.Results())
	if callee, ok := fn.Object().(*types.Func); ok && p.Writes(callee) {
		for _, c := range h.Calls {
			if c.Makes != nil && !isVariable(c.Callee) {
				w.checkObject(c.Makes.Name, c.Makes.Type, Title(c.Makes.Name), "")
			}
		}
	}
	for _, check := range w.watched {
		w.add(check)
	}
	if w.unnameable {
		return nil
	}
	return &w.Scenario
}

func isVariable(object types.Object) bool {
	_, ok := object.(*types.Var)
	return ok
}

func (w *writer) statement(c *history.Call, call string) (s Statement) {
	if c.Makes == nil {
		return Statement{Text: call}
	}
	var names []string
	for i, result := range slices.Collect(c.Signature.Results().Variables()) {
		name, last := "_", i == c.Signature.Results().Len()-1
		switch {
		case i == c.Result && query.IsNullable(result.Type()):
			name, s.Refusal = c.Makes.Name, c.Makes.Name+" == nil"
		case i == c.Result:
			name = c.Makes.Name
		case last && isError(result.Type()):
			name, s.Error = "err", "err"
		}
		names = append(names, name)
	}
	s.Text = strings.Join(names, ", ") + " := " + call
	return s
}

// unique numbers a name until it is free.
func unique(taken map[string]bool, stem string) string {
	name := stem
	for n := 2; taken[name]; n++ {
		name = fmt.Sprint(stem, n)
	}
	taken[name] = true
	return name
}

// Title starts a name with a capital, if its script has them.
func Title(name string) string {
	initial, size := utf8.DecodeRuneInString(name)
	return string(unicode.ToUpper(initial)) + name[size:]
}

func (w *writer) column(name, typ string) string {
	if name == "" || name == "_" {
		name = "in"
	}
	w.Columns = append(w.Columns, Column{unique(w.columns, name), typ})
	return "tt." + w.Columns[len(w.Columns)-1].Name
}

// declare puts a value in a variable of the scenario.
func (w *writer) declare(stem, value string) string {
	name := unique(w.declared, stem)
	w.Setup = append(w.Setup, Statement{Text: name + " := " + value})
	return name
}

// Function is the name of what Source declares, and CallFile that of the file in which it seems to make the call.
const Function, CallFile = "cosymScenario", "cosym_call.go"

var field = regexp.MustCompile(`\btt\.`)

// Source is the scenario as a function of its columns, for the engine. It panics where a test could not make the call.
func (s *Scenario) Source() string {
	var params, body []string
	for _, c := range s.Columns {
		params = append(params, "tt_"+c.Name+" "+c.Type)
	}
	for _, statement := range s.Setup {
		if body = append(body, statement.Text); statement.Error != "" {
			body = append(body, "if "+statement.Error+" != nil { panic(0) }")
		}
		if statement.Refusal != "" {
			body = append(body, "if "+statement.Refusal+" { panic(0) }")
		}
	}
	body = append(body, "//line "+CallFile+":1", s.Assignment(s.Checks), "//line snippet.go:1")
	for _, c := range s.Checks {
		body = append(body, c.Guarded("_ = "+c.Value))
	}
	return fmt.Sprintf("func %s(%s) {\n%s\n}\n", Function, strings.Join(params, ", "), field.ReplaceAllString(strings.Join(body, "\n"), "tt_"))
}

// Assignment is the call, with names for the results that some checks look at.
func (s *Scenario) Assignment(checks []Check) string {
	names, operator := slices.Clone(s.Results), ""
	for i, name := range names {
		if !slices.ContainsFunc(checks, func(c Check) bool { return c.Of == name }) {
			names[i] = "_"
		} else if name != "err" || !slices.ContainsFunc(s.Setup, func(earlier Statement) bool { return earlier.Error != "" }) {
			operator = " := "
		} else if operator == "" {
			operator = " = "
		}
	}
	if len(names) == 0 {
		return s.Call
	} else if operator == "" {
		operator = " = " // which also keeps go vet from asking for a use of the result
	}
	return strings.Join(names, ", ") + operator + s.Call
}
