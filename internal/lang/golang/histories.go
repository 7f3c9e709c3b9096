package golang

import (
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/exec"
	"cosym/internal/ir"
	"cosym/internal/lang/golang/history"
	"cosym/internal/lang/golang/input"
)

// planned is a history, and all about it that a verdict depends on.
type planned struct {
	*history.History
	file   string
	params []check.Param
	// The caller is to blame for any failure unless it does as misuse says, and for a nil unless it does as unready says.
	misuse, unready string
}

// lastCall is the line before the closing brace, counted from a harness's line directive if there is one.
func (p planned) lastCall() int {
	if _, numbered, found := strings.Cut(p.file, "\n//line "); found {
		return strings.Count(numbered, "\n") - 2
	}
	return strings.Count(p.file, "\n") - 1
}

func (u *unit) planner() history.Planner {
	return history.Planner{Source: u.program.source, Home: u.pkg, ZeroIsValid: u.program.zeroIsValid}
}

func (d declaration) histories(wanted check.Wanted, uses *exec.Uses) (histories []check.History) {
	aboutHistories.note(uses, strings.Join(wanted.Culprits, ",")+" "+strings.Join(wanted.Others, ",")+" "+d.subject())
	for _, p := range d.planHistories(wanted) {
		histories = append(histories, check.History{
			Repeats: p.Repeats(), LastCall: p.lastCall(),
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
					d.program.lowered.Exclusively(func() { driver = d.snippets[p.file].SSA.Func(input.FuncName) })
					return d.write(driver, p.History, w)
				}}, err
			},
		})
	}
	return histories
}

// subject names the declaration in a question, with the file of its sequel if it has one.
func (d declaration) subject() string {
	if d.sequel != nil {
		return d.fn.String() + "\n" + d.sequel.file
	}
	return d.fn.String()
}

func (d declaration) planHistories(wanted check.Wanted) (plans []planned) {
	d.program.lowered.Exclusively(func() {
		fn := d.callable()
		world := input.World{Package: d.pkg.Types}
		if d.sequel != nil {
			fn, world.Sequel = d.sequel.harness, d.sequel.Sequel
		}
		if fn == nil {
			return
		}
		planner := d.planner()
		var setters []*types.Func
		for i, h := range planner.Plan(fn, wanted.Culprits, wanted.Others) {
			world.History = h
			source, err := input.OpenHistory(world)
			if i == 0 {
				setters = planner.Steps(h.Subject.Object, wanted.Culprits)
			}
			if err == nil {
				p := planned{History: h, file: d.file(source.Imports, source.Decls), params: d.historyParams(h, fn)}
				p.misuse, p.unready = d.misuses(h, setters)
				if areLists(h.Subject.Object, wanted.Culprits) {
					p.unready = ""
				}
				plans = append(plans, p)
			}
		}
	})
	return plans
}

// areLists reports whether some fields of an object are all slices, which are ready for use when they are nil.
func areLists(object *types.Named, fields []string) bool {
	return len(fields) > 0 && !slices.ContainsFunc(fields, func(name string) bool {
		field, _, _ := types.LookupFieldOrMethod(object, true, object.Obj().Pkg(), name)
		if field == nil {
			return true
		}
		_, isList := field.Type().Underlying().(*types.Slice)
		return !isList
	})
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
