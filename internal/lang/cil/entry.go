package cil

import (
	"fmt"
	"slices"
	"strings"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/layout"
	md "cosym/internal/lang/cil/metadata"
	"cosym/internal/lang/cil/native"
	"cosym/internal/lang/cil/types"
	"cosym/internal/term"
)

// entry is the method itself, or with a plan a history that ends in it.
func (p *Program) entry(source method, plan input.Plan) (entry *check.Entry, err error) {
	err = p.lowered.Exclusively(func() {
		m := source.Generic()
		plan.Method = m
		listed := p.docs()[documentationID(m)]
		entry = &check.Entry{
			Func: p.lowered.Entry(m), Documents: func(ir.Failure) bool { return false }, Blames: p.blames(m, listed),
			Internal: !source.public, Throws: true,
			Rejects: strings.HasPrefix(m.Name, "Try") && m.Result().Kind == md.Boolean,
			// No trace shows what blame, inputs and confirmation have read, so a result holds only for these very files.
			Signature: fmt.Sprint(p.identity, listed),
			Write:     func(w *check.Witness) (check.Input, error) { return p.write(plan, source.public, w) },
		}
		for i, name := range m.ParamNames() {
			if plan.Makers[i] == nil {
				entry.Params = append(entry.Params, p.params(m.Params()[i], name, false)...)
			}
			for _, call := range plan.Makers[i] {
				entry.Params = append(entry.Params, p.earlierParams(call)...)
			}
		}
		if plan.Followed {
			entry.Func = p.lowered.Followed(m)
		}
		if plan.Makers != nil {
			entry.Func = p.lowered.History(plan)
		} else if m.Signature.HasThis && !m.Owner.IsValue() {
			entry.Params[0].Receiver = true
		}
	})
	if err != nil {
		return nil, check.Unsupported(err.Error() + " is not modelled")
	}
	return entry, nil
}

func (p *Program) earlierParams(call *types.Method) (params []check.Param) {
	for i, name := range call.ParamNames()[1:] {
		t := call.Params()[i+1]
		for _, param := range p.params(t, name, false) {
			param.Earlier, param.Count = true, t.Kind.Signed()
			params = append(params, param)
		}
	}
	return params
}

func (p *Program) params(t *types.Type, name string, hidden bool) (params []check.Param) {
	regions := p.lowered.Layouts.Regions(t)
	if t.Underlying().Kind != md.ValueType || t.IsSpan() {
		return slices.Repeat([]check.Param{{Name: name, Hidden: hidden, Enum: constants(t, regions)}}, len(regions))
	}
	for _, f := range t.InstanceFields() {
		for range p.lowered.Layouts.SlotOf(f).Repeat {
			params = append(params, p.params(f.Type(), name+"."+layout.SourceName(f), hidden || layout.Hidden(f))...)
		}
	}
	return params
}

// constants lists those of an enum, unless they are flags to be combined.
func constants(t *types.Type, regions []*ir.Region) (values []term.Term) {
	if !t.IsEnum() {
		return nil
	} else if _, flags := t.Def.Attribute(t.Def.Row, "FlagsAttribute"); flags {
		return nil
	}
	for _, f := range t.Fields() {
		if f.IsConstant() {
			values = append(values, term.Const(regions[0].Sort, f.Value()))
		}
	}
	return values
}

// call is an input. It implements check.Input.
type call struct {
	*input.Call
	text, script string
	fn           *ir.Func
}

func (c call) String() string { return c.text }

func (c call) Func() *ir.Func { return c.fn }

func (p *Program) write(plan input.Plan, public bool, w *check.Witness) (written check.Input, err error) {
	// What only its own assembly can call may get whatever that can make.
	w.AnyValue = w.AnyValue || !public
	err = p.lowered.Exclusively(func() { written = p.compile(input.Read(p.lowered, p.lowered.Layouts, plan, w)) })
	return written, err
}

func (p *Program) compile(c *input.Call) call {
	script := native.Script(c)
	return call{c, c.String(), script, p.lowered.Input(script, c)}
}
