package lower

import (
	"go/types"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/load"
	"cosym/internal/term"
)

// With -ldflags '-X main.commit=dev', the linker gives a variable its text, and the source's initialiser is dropped.
// A proof holds for any such text. A concrete run is of the build that sets none.

// setByLinker lists the variables that -X works on: those of type string with no initialiser, or a constant one.
func setByLinker(pkg *load.Package) map[*ssa.Global]bool {
	if pkg.Standard || pkg.Path == load.ModelsPath {
		return nil
	}
	computed, settable := map[types.Object]bool{}, map[*ssa.Global]bool{}
	for _, initialiser := range pkg.Info.InitOrder {
		for _, v := range initialiser.Lhs {
			computed[v] = pkg.Info.Types[initialiser.Rhs].Value == nil
		}
	}
	for _, member := range pkg.SSA.Members {
		if g, ok := member.(*ssa.Global); ok && types.Identical(pointee(g), stringType) && !computed[g.Object()] {
			settable[g] = true
		}
	}
	return settable
}

// lowerDefaultText writes the initialiser of such a variable, and reports whether an instruction is one.
func (f *function) lowerDefaultText(in ssa.Instruction) bool {
	store, ok := in.(*ssa.Store)
	if !ok {
		return false
	}
	g, ok := store.Addr.(*ssa.Global)
	if !ok || f.source != g.Pkg.Func("init") || !f.units[g.Pkg].linkable[g] {
		return false
	}
	flag := f.value(f.Source.Models.SSA.Var("onUnknownMachine"))
	forProof := f.load(f.Layouts.Of(types.Typ[types.Bool]), flag, false)[0]
	cells, at := f.Layouts.Of(stringType), f.value(g)
	text, linked := make([]ir.Value, len(cells.Words)), f.load(cells, at, false)
	for i, word := range f.value(store.Val) {
		text[i] = f.Op(term.OpIte, forProof, linked[i], word)
	}
	f.store(cells, at, text)
	return true
}
