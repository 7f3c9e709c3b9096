package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/ir"
	"cosym/internal/lang/golang/query"
)

// regexpCall tells the models of package regexp what follows from a constant pattern.
func (f *function) regexpCall(name string, c *ssa.CallCommon, args words) (results words, special bool) {
	switch name {
	case "regexp.MustCompile":
		if constantPattern(c) != nil {
			return f.callModel("compileValid", args), true
		}
	case "(*regexp.Regexp).FindStringSubmatch", "(*regexp.Regexp).FindSubmatch":
		if pattern := f.patternIn(c.Args[0]); pattern != nil {
			model := "findStringGroups"
			if name == "(*regexp.Regexp).FindSubmatch" {
				model = "findGroups"
			}
			return f.callModel(model, args, words{ir.Int(int64(pattern.NumSubexp()))}), true
		}
	}
	return nil, false
}

func constantPattern(c *ssa.CallCommon) *regexp.Regexp {
	if callee := c.StaticCallee(); callee == nil || callee.String() != "regexp.MustCompile" {
		return nil
	}
	text, ok := c.Args[0].(*ssa.Const)
	if !ok {
		return nil
	}
	pattern, _ := regexp.Compile(constant.StringVal(text.Value))
	return pattern
}

// patternIn knows a value that is compiled on the spot, and a variable that is set where it is declared and never again.
func (f *function) patternIn(v ssa.Value) *regexp.Regexp {
	if call, ok := v.(*ssa.Call); ok {
		if slices.ContainsFunc(*call.Referrers(), mayOverwritePattern) {
			return nil
		}
		return constantPattern(&call.Call)
	}
	load, ok := v.(*ssa.UnOp)
	if !ok || load.Op != token.MUL {
		return nil
	}
	g, ok := load.X.(*ssa.Global)
	if !ok || g.Object() == nil || g.Object().Exported() || !f.onlyReceives(g) {
		return nil
	}
	for in := range query.Instructions(g.Pkg.Func("init")) {
		if store, ok := in.(*ssa.Store); ok && store.Addr == g {
			if call, ok := store.Val.(*ssa.Call); ok {
				return constantPattern(&call.Call)
			}
		}
	}
	return nil
}

// mayOverwritePattern reports whether a use of a Regexp is anything but a call of a method that leaves it alone.
func mayOverwritePattern(user ssa.Instruction) bool {
	call, ok := user.(*ssa.Call)
	if !ok || call.Call.StaticCallee() == nil {
		return true
	}
	method, isOwn := strings.CutPrefix(call.Call.StaticCallee().String(), "(*regexp.Regexp).")
	return !isOwn || method == "UnmarshalText"
}

// onlyReceives reports whether a variable is used for nothing but calls of methods that leave it alone.
func (f *function) onlyReceives(g *ssa.Global) bool {
	pkg, others := f.Source.PackageOf(g.Pkg.Pkg), 0
	for _, file := range pkg.Files {
		for n := range ast.Preorder(file) {
			if name, ok := n.(*ast.Ident); ok && pkg.Info.Uses[name] == g.Object() {
				others++
			} else if method, ok := n.(*ast.SelectorExpr); ok && method.Sel.Name != "UnmarshalText" {
				if name, ok := method.X.(*ast.Ident); ok && pkg.Info.Uses[name] == g.Object() {
					others--
				}
			}
		}
	}
	return others == 0
}
