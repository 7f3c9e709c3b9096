package effects

import (
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/query"
)

// This file tells which variables may be read, while a package is initialised, before they have been set.

// mentions collects the variables that some code may come to read: its own, and those of all that it names or puts into an interface.
type mentions struct {
	*Analysis
	pkg       *load.Package
	functions map[*ssa.Function]bool
	surfaces  map[types.Type]bool
	variables map[*ssa.Global]bool
	// lent are the types whose methods code may call without naming them.
	lent []types.Type
}

func (a *Analysis) newMentions(pkg *load.Package) *mentions {
	return &mentions{Analysis: a, pkg: pkg, functions: map[*ssa.Function]bool{}, surfaces: map[types.Type]bool{}, variables: map[*ssa.Global]bool{}}
}

func (m *mentions) addFunction(fn *ssa.Function) {
	if fn == nil || m.functions[fn] || isInitFunction(fn) {
		return
	}
	m.functions[fn] = true
	m.lent = append(m.lent, fn.TypeArgs()...)
	if fn.Object() != nil && fn.Signature.Recv() != nil && fn.Object().Pkg() != m.pkg.Types {
		m.lent = append(m.lent, fn.Signature.Recv().Type())
	}
	isWrapper := fn.Synthetic != "" && fn.Pkg == nil
	if home := query.Origin(fn).Pkg; home != nil && home != m.pkg.SSA && !isWrapper {
		return
	}
	for in := range query.Instructions(fn) {
		m.addInstruction(in)
	}
}

func (m *mentions) addInstruction(in ssa.Instruction) {
	if box, ok := in.(*ssa.MakeInterface); ok && len(*box.Referrers()) > 0 {
		m.lent = append(m.lent, box.X.Type())
	}
	store, _ := in.(*ssa.Store)
	for _, operand := range in.Operands(nil) {
		switch v := (*operand).(type) {
		case *ssa.Function:
			m.addFunction(v)
		case *ssa.Global:
			isSet := store != nil && operand == &store.Addr
			m.variables[v] = m.variables[v] || !isSet
		}
	}
}

// addLent adds the methods of the types that have been lent so far.
func (m *mentions) addLent() {
	for len(m.lent) > 0 {
		t := m.lent[0]
		m.lent = m.lent[1:]
		m.visitSurface(t, m.surfaces, func(named *types.Named) {
			for method := range named.Origin().Methods() {
				m.addFunction(m.source.SSA.FuncValue(method))
			}
		})
	}
}

func isInitFunction(fn *ssa.Function) bool {
	return fn.Parent() == nil && strings.HasPrefix(fn.Name(), "init#")
}

// readOutOfOrder gives the variables that may be read before their declarations have run. The compiler
// orders declarations by the names that they use, and does not see a method that is called through an interface.
func (a *Analysis) readOutOfOrder(pkg *load.Package) (early []*ssa.Global) {
	named, hidden := a.newMentions(pkg), a.newMentions(pkg)
	named.addFunction(pkg.SSA.Func("init"))
	if !named.makesCalls() {
		return nil
	}
	hidden.lent = named.lent
	hidden.addLent()
	for g, isRead := range hidden.variables {
		if isRead && g.Pkg == pkg.SSA {
			early = append(early, g)
		}
	}
	return early
}

func (m *mentions) makesCalls() bool {
	for fn := range m.functions {
		for in := range query.Instructions(fn) {
			if call, ok := in.(ssa.CallInstruction); ok && query.Builtin(call.Common()) == "" {
				return true
			}
		}
	}
	return false
}

// setByInitFunctions gives the variables that an init function always stores to before any code can read them.
func (a *Analysis) setByInitFunctions(pkg *load.Package) map[*ssa.Global]bool {
	set, earlier := map[*ssa.Global]bool{}, a.newMentions(pkg)
	if pkg.SSA.Func("init#1") == nil {
		return nil
	}
	earlier.addFunction(pkg.SSA.Func("init"))
	for i := 1; pkg.SSA.Func(fmt.Sprint("init#", i)) != nil; i++ {
		fn := pkg.SSA.Func(fmt.Sprint("init#", i))
		added := map[*ssa.BasicBlock]bool{}
		addBlocks := func(chosen func(*ssa.BasicBlock) bool) {
			for _, block := range fn.Blocks {
				for k := 0; !added[block] && chosen(block) && k < len(block.Instrs); k++ {
					earlier.addInstruction(block.Instrs[k])
				}
				added[block] = added[block] || chosen(block)
			}
		}
		for _, sure := range sureBlocks(fn) {
			addBlocks(func(block *ssa.BasicBlock) bool { return !sure.Dominates(block) })
			for _, in := range sure.Instrs {
				earlier.addInstruction(in)
				earlier.addLent()
				if store, ok := in.(*ssa.Store); ok {
					if g, ok := store.Addr.(*ssa.Global); ok && !earlier.variables[g] {
						set[g] = true
					}
				}
			}
		}
		addBlocks(func(*ssa.BasicBlock) bool { return true })
	}
	return set
}

// sureBlocks lists, in the order in which they first run, the blocks that every return of a function comes after.
func sureBlocks(fn *ssa.Function) []*ssa.BasicBlock {
	if fn.Recover != nil {
		return nil
	}
	returns := slices.DeleteFunc(slices.Clone(fn.Blocks), func(block *ssa.BasicBlock) bool {
		_, returns := block.Instrs[len(block.Instrs)-1].(*ssa.Return)
		return !returns
	})
	if len(returns) == 0 {
		return nil
	}
	return slices.DeleteFunc(fn.DomPreorder(), func(block *ssa.BasicBlock) bool { return !query.All(returns, block.Dominates) })
}
