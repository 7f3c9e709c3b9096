package load

import (
	"go/ast"
	"go/token"
	"slices"
)

// prune removes the declarations that no exported name needs. It goes by
// spelling alone, which can only keep too much.
func prune(files []*ast.File) {
	declaring := make(map[string][]ast.Node)
	for _, file := range files {
		for _, decl := range file.Decls {
			indexDecl(declaring, decl)
		}
	}

	needed := make(map[ast.Node]bool)
	var need func(name string)
	var visit func(ast.Node) bool
	need = func(name string) {
		nodes := declaring[name]
		delete(declaring, name)
		for _, n := range nodes {
			if !needed[n] {
				needed[n] = true
				ast.Inspect(n, visit)
			}
		}
	}
	visit = func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.Ident:
			need(n.Name)
		case *ast.Field: // its names declare, they do not refer
			ast.Inspect(n.Type, visit)
			return false
		case *ast.SelectorExpr:
			ast.Inspect(n.X, visit)
			return false
		}
		return true
	}
	for name := range declaring {
		if token.IsExported(name) {
			need(name)
		}
	}

	for _, file := range files {
		file.Decls = slices.DeleteFunc(file.Decls, func(decl ast.Decl) bool {
			group, ok := decl.(*ast.GenDecl)
			if !ok || group.Tok == token.CONST {
				return !needed[decl]
			}
			if group.Tok != token.IMPORT {
				group.Specs = slices.DeleteFunc(group.Specs, func(s ast.Spec) bool { return !needed[s] })
			}
			return len(group.Specs) == 0
		})
	}
}

// indexDecl files each part of decl under the name that makes it needed: a
// method under its receiver, and constants as a whole group, because of iota.
func indexDecl(declaring map[string][]ast.Node, decl ast.Decl) {
	add := func(name string, n ast.Node) {
		if name != "_" {
			declaring[name] = append(declaring[name], n)
		}
	}
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		if decl.Recv != nil {
			add(receiverName(decl.Recv), decl)
		} else if decl.Name.Name != "init" {
			add(decl.Name.Name, decl)
		}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				add(spec.Name.Name, spec)
			case *ast.ValueSpec:
				var unit ast.Node = spec
				if decl.Tok == token.CONST {
					unit = decl
				} else if spec.Type != nil {
					spec.Values = nil
				}
				for _, name := range spec.Names {
					add(name.Name, unit)
				}
			}
		}
	}
}

func receiverName(recv *ast.FieldList) string {
	for _, field := range recv.List {
		for n := range ast.Preorder(field.Type) {
			if id, ok := n.(*ast.Ident); ok {
				return id.Name
			}
		}
	}
	return "_"
}
