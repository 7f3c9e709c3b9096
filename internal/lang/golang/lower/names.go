package lower

import (
	"go/types"
	"slices"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/contract"
)

func (f *function) prepareNames() {
	if f.source.Syntax() != nil && packageOf(f.source) != nil && f.Source.PackageOf(packageOf(f.source).Pkg).Debug {
		f.kept = map[*types.Var]words{}
	}
}

// keepVariable copies the value of a local variable to registers that have its name, or names the address of one that is in memory.
// Only a package that is built for debugging has such references.
func (f *function) keepVariable(ref *ssa.DebugRef) {
	v, ok := ref.Object().(*types.Var)
	if !ok || f.kept == nil || v.IsField() || v.Parent() == v.Pkg().Scope() || contract.Shown(v.Name()) != v.Name() || f.inMemory(v) || ref.IsAddr {
		return
	}
	if f.kept[v] == nil {
		f.kept[v] = f.variables(ref.X.Type())
		f.nameWords(f.kept[v], ref.X.Type(), v.Name())
	}
	if value := f.value(ref.X); len(value) == len(f.kept[v]) {
		f.Set(f.kept[v], value...)
	}
}

func (f *function) inMemory(v *types.Var) bool {
	for _, block := range f.source.Blocks {
		i := slices.IndexFunc(block.Instrs, func(in ssa.Instruction) bool {
			alloc, ok := in.(*ssa.Alloc)
			return ok && alloc.Pos() == v.Pos() && alloc.Comment == v.Name()
		})
		if i >= 0 {
			if address := f.values[block.Instrs[i].(*ssa.Alloc)]; address != nil {
				f.Body.Regs[address[0].Reg].Variable = "&" + v.Name()
			}
			return true
		}
	}
	return false
}
