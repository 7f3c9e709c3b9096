package lower

import (
	"cmp"
	"go/types"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/contract"
)

// kept is where the value of a variable, or with indirect its address, can be seen.
type kept struct {
	words    words
	typ      types.Type
	indirect bool
}

func (f *function) prepareNames() {
	if home := f.homeOf(f.source); f.source.Syntax() != nil && home != nil && home.Debug {
		f.kept = map[*types.Var]kept{}
	}
}

// keepVariable copies the value of a local variable to registers that have its name, or names the address of one that is in memory.
// Only a package that is built for debugging has such references.
func (f *function) keepVariable(ref *ssa.DebugRef) {
	v, ok := ref.Object().(*types.Var)
	if !ok || f.kept == nil || v.IsField() || v.Parent() == v.Pkg().Scope() || contract.Shown(v.Name()) != v.Name() || f.inMemory(v) || ref.IsAddr {
		return
	}
	if f.kept[v].typ == nil {
		f.kept[v] = kept{words: f.variables(ref.X.Type()), typ: ref.X.Type()}
		f.nameWords(f.kept[v].words, ref.X.Type(), v.Name())
	}
	if value := f.value(ref.X); len(value) == len(f.kept[v].words) {
		f.Set(f.kept[v].words, value...)
	}
}

func (f *function) inMemory(v *types.Var) bool {
	for _, block := range f.source.Blocks {
		i := slices.IndexFunc(block.Instrs, func(in ssa.Instruction) bool {
			alloc, ok := in.(*ssa.Alloc)
			return ok && alloc.Pos() == v.Pos() && alloc.Comment == v.Name()
		})
		if i >= 0 {
			if alloc := block.Instrs[i].(*ssa.Alloc); f.values[alloc] != nil {
				f.kept[v] = kept{f.values[alloc], alloc.Type().(*types.Pointer).Elem(), true}
				f.Body.Regs[f.values[alloc][0].Reg].Variable = "&" + v.Name()
			}
			return true
		}
	}
	return false
}

// listVariables puts a parameter before the copy that follows its assignments, and last what a closure shares with its maker.
func (f *function) listVariables() {
	if f.kept == nil {
		return
	}
	f.Body.Variables = []ir.Variable{}
	add := func(v ir.Variable, t types.Type, indirect bool) {
		if v.Name != "" && v.Name != "_" && contract.Shown(v.Name) == v.Name && !strings.Contains(v.Name, "$") {
			v.Spell = f.spelling(t, indirect)
			f.Body.Variables = append(f.Body.Variables, v)
		}
	}
	for _, v := range f.source.Params {
		add(ir.Variable{Name: v.Name(), Words: f.values[v]}, v.Type(), false)
	}
	for _, v := range slices.SortedFunc(maps.Keys(f.kept), func(a, b *types.Var) int { return cmp.Compare(a.Pos(), b.Pos()) }) {
		shown := ir.Variable{Name: v.Name(), Words: f.kept[v].words}
		if v.Parent() != nil {
			shown.First, shown.Last = f.PositionOf(v.Pos()).Line, f.PositionOf(v.Parent().End()).Line
		}
		add(shown, f.kept[v].typ, f.kept[v].indirect)
	}
	for _, v := range f.source.FreeVars {
		if pointer, ok := v.Type().(*types.Pointer); ok {
			add(ir.Variable{Name: v.Name(), Words: f.values[v]}, pointer.Elem(), true)
		}
	}
}
