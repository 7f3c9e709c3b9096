package load

import (
	"go/ast"
	"go/types"
	"maps"
	"slices"

	"cosym/internal/lang/golang/query"
)

// Some dependencies are mostly tables of structs, which no analysis gains from. Their syntax, types and SSA would be
// a third of an application's memory, and the collector would go through them again and again.

// bulkyNodes is how much syntax the declarations of a dependency's variables may have before it is Bulky.
const bulkyNodes = 16_000

// dropBulk empties the tables of constants in a package that has been checked, if it is Bulky.
func (p *Package) dropBulk() {
	size, tables := 0, []*ast.CompositeLit(nil)
	for _, initialiser := range p.Info.InitOrder {
		ast.Inspect(initialiser.Rhs, func(n ast.Node) bool {
			if _, isCode := n.(*ast.FuncLit); isCode || n == nil {
				return false
			}
			size++
			return true
		})
		tables = p.appendTables(tables, initialiser.Rhs)
	}
	if p.Bulky = size > bulkyNodes; !p.Bulky {
		return
	}
	for _, table := range tables {
		for _, element := range table.Elts {
			p.forget(element)
		}
		table.Elts = nil
	}
	// A map keeps its room.
	p.Info.Types = maps.Collect(maps.All(p.Info.Types))
	p.Info.Uses = maps.Collect(maps.All(p.Info.Uses))
}

func (p *Package) appendTables(tables []*ast.CompositeLit, initial ast.Expr) []*ast.CompositeLit {
	ast.Inspect(initial, func(n ast.Node) bool {
		literal, ok := n.(*ast.CompositeLit)
		if ok && p.isTable(literal) {
			tables = append(tables, literal)
			return false
		}
		_, isCode := n.(*ast.FuncLit)
		return !isCode
	})
	return tables
}

// isTable reports whether a literal is a list of constants, or of structs and arrays that hold nothing else.
func (p *Package) isTable(literal *ast.CompositeLit) bool {
	switch t := p.Info.TypeOf(literal).Underlying().(type) {
	case *types.Array:
		return isFlat(t.Elem()) && p.isConstant(literal)
	case *types.Slice:
		return isFlat(t.Elem()) && p.isConstant(literal)
	}
	return false
}

func isFlat(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Array:
		return isFlat(t.Elem())
	case *types.Struct:
		return !query.AnyField(t, func(field *types.Var) bool { return !isFlat(field.Type()) })
	}
	return query.Is(t, types.IsConstType)
}

func (p *Package) isConstant(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.CompositeLit:
		return !slices.ContainsFunc(e.Elts, func(part ast.Expr) bool { return !p.isConstant(part) })
	case *ast.KeyValueExpr:
		return p.isConstant(e.Value)
	}
	return p.Info.Types[e].Value != nil
}

func (p *Package) forget(syntax ast.Node) {
	for n := range ast.Preorder(syntax) {
		if e, ok := n.(ast.Expr); ok {
			delete(p.Info.Types, e)
		}
		if name, ok := n.(*ast.Ident); ok {
			delete(p.Info.Uses, name)
		}
	}
}
