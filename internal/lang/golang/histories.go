package golang

import (
	"fmt"
	"go/ast"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/cache"
	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/history"
	"cosym/internal/lang/golang/input"
)

const (
	aboutHistories topic = "histories" // of "culprits others function"
	aboutCallers   topic = "callers"   // of the function of that name
	aboutFunction  topic = "function"  // the entry point of that name
)

// plan is a history, and all about it that a verdict depends on.
type plan struct {
	*history.History
	file   string
	params []check.Param
	// The caller is to blame for any failure unless it does as misuse says, and for a nil unless it does as unready says.
	misuse, unready string
}

func (d declaration) histories(wanted check.Wanted, uses *exec.Uses) (histories []check.History) {
	aboutHistories.note(uses, strings.Join(wanted.Culprits, ",")+" "+strings.Join(wanted.Others, ",")+" "+d.fn.String())
	for _, p := range d.plans(wanted) {
		histories = append(histories, check.History{
			Repeats: p.Repeats(), LastCall: strings.Count(p.file, "\n") - 1,
			Misuse: func(kind ir.Failure) string {
				if p.misuse == "" && (kind == ir.NilDereference || kind == ir.NilMap) {
					return p.unready
				}
				return p.misuse
			},
			Prepare: func() (*check.Entry, error) {
				aboutInput.note(uses, p.file)
				fn, err := d.compile(p.file)
				return &check.Entry{Func: fn, Params: p.params, Write: func(w *check.Witness) (check.Input, error) {
					var driver *ssa.Function
					d.program.lowered.Exclusively(func() { driver = d.inputs[p.file].SSA.Func("cosymInput") })
					return d.write(driver, p.History, w)
				}}, err
			},
		})
	}
	return histories
}

func (d declaration) plans(wanted check.Wanted) (plans []plan) {
	d.program.lowered.Exclusively(func() {
		fn := d.fn
		if d.pkg.SSA.Build(); fn.TypeParams().Len() > 0 {
			if fn, _ = d.instance(); fn == nil {
				return
			}
		}
		planner := &history.Planner{Source: d.program.source, Home: d.pkg, ZeroIsValid: d.program.zeroIsValid}
		var setters []*types.Func
		for i, h := range planner.Plan(fn, wanted.Culprits, wanted.Others) {
			source, err := input.OpenHistory(input.World{Package: d.pkg.Types, History: h}, "cosymInput")
			if i == 0 {
				setters = planner.Steps(h.Subject.Object, wanted.Culprits)
			}
			if err == nil {
				p := plan{History: h, file: d.file(source.Imports, source.Decls), params: d.historyParams(h, fn)}
				p.misuse, p.unready = d.misuses(h, setters)
				plans = append(plans, p)
			}
		}
	})
	return plans
}

func (d declaration) historyParams(h *history.History, fn *ssa.Function) (params []check.Param) {
	for _, p := range h.Params {
		if p.Of == nil {
			params = append(params, d.params(fn.Params[p.Index], false)...)
			continue
		}
		name, count, demanded := p.Of.Name()+"'s "+p.Name(), false, false
		if callee, ok := p.Of.(*types.Func); ok && !rejects(callee.Signature()) {
			count, demanded = isCount(p.Type()), d.program.demands(callee, p.Name())
		}
		for _, word := range d.program.lowered.Layouts.Of(p.Type()).Words {
			params = append(params, check.Param{
				Name: name + word.Path, Hidden: word.Hidden, Enum: enumeration(p.Type(), word), Earlier: true, Count: count, Demanded: demanded,
			})
		}
	}
	return params
}

var (
	saysShould = regexp.MustCompile(`(?i)\b(must|should|requires?|required|undefined|panics?)\b`)
	saysOrder  = regexp.MustCompile(`(?i)\b(must|should|may|can|cannot|only|not)\b[^.]*\b(call(ed)?|invoked?|be used)\b[^.]*\b(before|after|until|unless|once|first)\b`)
	ends       = regexp.MustCompile(`^(Close|Release|Free|Destroy|Dispose|Shutdown|Stop|Finish)`)
	begins     = regexp.MustCompile(`^(Init|Open|Connect|Dial|Start|Begin|Listen|Next$|Scan$|MoveNext$)`)
	prepares   = regexp.MustCompile(`^(Set|With|Use|Reset|Load|Run|Serve|Bind|Attach|Register|Configure|Prepare|Parse|Unmarshal|Build|Compile)`)
)

// demands reports whether a function's doc puts a condition on a parameter, and its code has no panic to enforce one.
func (p *Program) demands(callee *types.Func, param string) bool {
	fn := p.source.SSA.FuncValue(callee.Origin())
	if fn == nil {
		return false
	}
	syntax, ok := fn.Syntax().(*ast.FuncDecl)
	if !ok || slices.ContainsFunc(fn.Blocks, func(b *ssa.BasicBlock) bool { _, panics := b.Instrs[len(b.Instrs)-1].(*ssa.Panic); return panics }) {
		return false
	}
	names := regexp.MustCompile(`(?i)\b` + regexp.QuoteMeta(param) + `\b`)
	return slices.ContainsFunc(sentenceEnd.Split(syntax.Doc.Text(), -1), func(sentence string) bool {
		return saysShould.MatchString(sentence) && (names.MatchString(sentence) || callee.Signature().Params().Len() == 1)
	})
}

// misuses words what a history has left undone that Go's conventions ask of a caller. The setters write the fields at fault.
func (d declaration) misuses(h *history.History, setters []*types.Func) (misuse, unready string) {
	called := func(method *types.Func) bool {
		return slices.ContainsFunc(h.Calls, func(c *history.Call) bool { return c.Callee.Name() == method.Name() })
	}
	for _, setter := range slices.Backward(setters) {
		if text := setter.Name() + " has been called"; !called(setter) && begins.MatchString(setter.Name()) {
			misuse = text
		} else if !called(setter) && prepares.MatchString(setter.Name()) {
			unready = text
		}
	}
	for _, c := range h.Calls[:len(h.Calls)-1] {
		if _, literal := c.Callee.(*types.TypeName); literal && !d.program.offersZero(c.Makes.Object) {
			unready = "the " + c.Callee.Name() + " has been set up"
		} else if c.Makes == nil && ends.MatchString(c.Callee.Name()) {
			misuse = c.Callee.Name() + " has not been called"
		}
	}
	if misuse == "" && saysOrder.MatchString(strings.Join(strings.Fields(d.syntax.Doc.Text()), " ")) {
		misuse = "it is called when its doc allows"
	}
	return misuse, unready
}

func (d declaration) isInternal() bool {
	return !d.syntax.Name.IsExported() && (d.syntax.Recv != nil || d.syntax.Name.Name != "main")
}

func (d declaration) callers(uses *exec.Uses) (functions []check.Function, known bool) {
	aboutCallers.note(uses, d.fn.String())
	callers, known := d.calledBy()
	for _, caller := range callers {
		aboutFunction.note(uses, caller.fn.String())
		functions = append(functions, caller.function())
	}
	return functions, known
}

func (d declaration) calledBy() (callers []declaration, known bool) {
	if !isGeneric(d.fn) && d.program.lowered.Replaced(d.fn) {
		return nil, false // its callers would not run it
	}
	var functions []*ssa.Function
	d.program.lowered.Exclusively(func() { functions, known = d.program.lowered.Objects().Callers(d.fn) })
	for _, fn := range functions {
		caller, ok := d.byName()[fn.String()]
		if !ok {
			return nil, false
		}
		callers = append(callers, caller)
	}
	return callers, known
}

func (u *unit) answerAboutCalls(about topic, subject string) cache.Answer {
	var wanted check.Wanted
	if parts := strings.SplitN(subject, " ", 3); about == aboutHistories {
		wanted, subject = check.Wanted{Culprits: strings.Split(parts[0], ","), Others: strings.Split(parts[1], ",")}, parts[2]
	}
	d, ok := u.byName()[subject]
	if !ok {
		return cache.Answer{}
	}
	var text strings.Builder
	switch about {
	case aboutHistories:
		for _, p := range d.plans(wanted) {
			fmt.Fprintln(&text, p.file, p.params, p.misuse, p.unready)
		}
	case aboutCallers:
		callers, known := d.calledBy()
		fmt.Fprint(&text, known)
		for _, caller := range callers {
			fmt.Fprint(&text, " ", caller.fn)
		}
	default:
		if entry, err := d.entry(); err == nil {
			return cache.Answer{Func: entry.Func, Text: fmt.Sprint(entry.Params, entry.Values, entry.Signature, entry.Instance, d.syntax.Doc.Text())}
		}
	}
	return cache.Answer{Text: text.String()}
}

func (u *unit) nameDeclarations() map[string]declaration {
	named := map[string]declaration{}
	for _, d := range u.declarations(true) {
		named[d.fn.String()] = d
	}
	return named
}
