package lower

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
)

// dynamicOperand reports whether the callee is a value that is computed.
func dynamicOperand(c *ssa.CallCommon) bool {
	switch c.Value.(type) {
	case *ssa.Function, *ssa.Builtin:
		return false
	}
	return true
}

// operandsOf lists what a call evaluates before it starts: the callee unless it is static, then the arguments.
func operandsOf(c *ssa.CallCommon) []ssa.Value {
	if dynamicOperand(c) {
		return append([]ssa.Value{c.Value}, c.Args...)
	}
	return c.Args
}

func (f *function) callOperands(c *ssa.CallCommon) []words {
	var operands []words
	for _, v := range operandsOf(c) {
		operands = append(operands, f.value(v))
	}
	return operands
}

// call makes a call. With forward, the callee may recover what this function could.
func (f *function) call(c *ssa.CallCommon, operands []words, forward bool) words {
	in := ir.Instr{Kind: ir.Call, Args: slices.Concat(operands...), WithContext: forward}
	switch callee := c.Value.(type) {
	case *ssa.Builtin:
		return f.builtin(callee, c, operands)
	case *ssa.Function:
		if results, special := f.specialCall(callee, c, in.Args); special {
			return results
		}
		in.Func = f.callee(callee, f.source)
	case *ssa.MakeClosure:
		if !c.IsInvoke() {
			in.Func, in.Args = f.funcOf(callee.Fn.(*ssa.Function)), in.Args[1:]
		}
	}
	if c.IsInvoke() {
		in.Kind, in.Text = ir.Invoke, c.Method.Id()
		in.Func = f.supplied(c.Value.Type(), c.Method.Id(), c.Signature(), f.doubtfulNils(c))
	} else if in.Func == nil {
		in.Kind, in.Func = ir.CallValue, f.supplied(c.Value.Type(), "", c.Signature(), f.doubtfulNils(c))
	}
	if in.Kind != ir.Call {
		if site := f.checkNotNil(in.Args[0]); strings.HasPrefix(f.source.Synthetic, "wrapper") {
			site.Adapter = f.source.String()
		}
	}
	if forward {
		in.Args = append(in.Args, f.context())
	}
	return f.Emit(in, in.Func.Results...)
}

func (b *builder) context() ir.Value {
	return b.Emit(ir.Instr{Kind: ir.Context}, addressRegion)[0]
}

// supplied stands in for a function or method that the caller of the entry point provides.
// Nils are the indices of the arguments that may be a nil of the program's own making.
func (p *Program) supplied(callee types.Type, id string, sig *types.Signature, nils []int) *ir.Func {
	params, results := p.Layouts.Regions(callee, sig.Params()), p.Layouts.Regions(sig.Results())
	method := id[strings.LastIndex(id, ".")+1:]
	methods, isMethod := callee.Underlying().(*types.Interface)
	mayBeBroken := isMethod && p.handouts().MayBeBroken(methods, methodOf(methods, id))
	trusted := func(b *builder) {
		b.runStoredTypes(callee, id)
		if mayBeBroken {
			b.If(b.Not(b.isTrusted(b.Params[0], false)), func() { b.Return(b.giveUp(ir.BrokenTarget)...) }, nil)
		}
		b.runOptions(callee)
		b.ifGivenNil(callee, sig, nils, func() { b.runOwnTargets(callee, id) })
		b.meetDemands(callee, id)
		returned := b.Emit(ir.Instr{Kind: ir.Hole, Text: method, Args: b.Params}, results...)
		if promise := promiseOf(method, sig); promise != "" {
			b.callModel(promise, words{b.Params[3+2]}, returned)
		}
		b.Return(returned...)
	}
	purpose := "supplied " + id
	if nils != nil {
		purpose += fmt.Sprint(", given nil as ", nils)
	}
	standIn := p.helper(purpose, callee, params, results, func(b *builder) {
		isTrusted := b.isTrusted(b.Params[0], isExportedMethod(id))
		if id != "" && !isExportedMethod(id) { // no importer can write it, and the facts stage has its own list of targets
			isTrusted = b.inFactsStage()
		}
		b.If(isTrusted, func() { trusted(b) }, nil)
		b.Return(b.Call(b.forgotten(purpose, callee, id, b.fn, trusted), b.Params...)...)
	})
	if !standIn.AnyTarget { // other workers may be reading it
		standIn.AnyTarget, standIn.OnlyHanded = true, mayBeBroken
		p.indirect[standIn] = indirectCallee{callee, id}
	}
	return standIn
}

// promiseOf names the model that states what a method of package io promises about the length of its buffer.
func promiseOf(method string, sig *types.Signature) string {
	if sig.Params().Len() == 0 || sig.Results().Len() != 2 ||
		sig.Results().At(0).Type() != types.Typ[types.Int] || sig.Results().At(1).Type().String() != "error" {
		return ""
	}
	buffer := sig.Params().At(0).Type()
	bytes := types.Identical(buffer, types.NewSlice(types.Typ[types.Byte]))
	switch {
	case method == "Read" && bytes:
		return "promiseCount"
	case bytes && (method == "Write" || method == "WriteAt" || method == "ReadAt"), method == "WriteString" && buffer == stringType:
		return "promiseWholeCount"
	}
	return ""
}

// isExportedMethod takes the ID of a method, which has the path of its package unless it is exported.
func isExportedMethod(id string) bool { return id != "" && !strings.Contains(id, ".") }
