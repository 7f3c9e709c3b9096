package lower

import (
	"fmt"

	"cosym/internal/ir"
	"cosym/internal/lang/cil/input"
	"cosym/internal/lang/cil/types"
)

// LastCall is the line at which a History calls the method of its plan.
const LastCall = 2

// History is a function that follows a plan. Its parameters are those of all the calls, but for the objects that it makes.
func (p *Program) History(plan input.Plan) *ir.Func {
	m, key := plan.Method, fmt.Sprint(plan.Method.Key, plan.Followed)
	var params []*types.Type
	for i, t := range m.Params() {
		if plan.Makers[i] == nil {
			params = append(params, t)
		}
		for _, call := range plan.Makers[i] {
			params, key = append(params, call.Params()[1:]...), fmt.Sprint(key, i, call.Key)
		}
	}
	if f := p.funcs["history "+key]; f != nil {
		return f
	}
	return p.register("history "+key, &ir.Func{Name: "history", Params: p.Layouts.Regions(params...)}, func(b *builder) {
		b.Position = &ir.Position{File: "history", Line: LastCall - 1}
		b.startRun()
		rest, args := b.items(params, b.Params), []item(nil)
		take := func(n int) (taken []item) {
			taken, rest = rest[:n:n], rest[n:]
			return taken
		}
		for i, t := range m.Params() {
			calls := plan.Makers[i]
			if calls == nil {
				args = append(args, take(1)...)
				continue
			}
			owner := calls[0].Owner
			x := b.construct(calls[0], take(len(calls[0].Signature.Params)))
			if owner.IsValue() {
				x = b.temporary(x, owner)
			}
			for _, call := range calls[1:] {
				b.call(call, append([]item{x}, take(len(call.Signature.Params))...))
			}
			if t.IsValue() {
				x = b.loadFrom(x, t)
			}
			args = append(args, x)
		}
		b.Position = &ir.Position{File: "history", Line: LastCall}
		last := b.Entry(m)
		if plan.Followed {
			last = b.Followed(m)
		}
		b.Call(last, b.arguments(m.Params(), args)...)
		b.Return()
	})
}
