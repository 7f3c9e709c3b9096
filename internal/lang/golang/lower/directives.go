package lower

import (
	"go/ast"
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/load"
)

// directives are the //cosym: comments of package models, whose doc explains them.
type directives struct {
	models, concrete, contracts map[string]*ssa.Function
	links                       map[*ssa.Function]string
	unroll                      map[*ssa.Function]bool
	promises                    map[string]promise
	// modelled has, for a model or a contract, the packages whose code it stands for.
	modelled map[*ssa.Function][]string
}

func readDirectives(models *load.Package) directives {
	d := directives{
		models: map[string]*ssa.Function{}, concrete: map[string]*ssa.Function{}, contracts: map[string]*ssa.Function{},
		links: map[*ssa.Function]string{}, unroll: map[*ssa.Function]bool{}, promises: map[string]promise{},
		modelled: map[*ssa.Function][]string{},
	}
	for _, file := range models.Files {
		for _, group := range file.Comments {
			d.readPromises(group, nil)
		}
		for _, decl := range file.Decls {
			decl, ok := decl.(*ast.FuncDecl)
			if !ok || decl.Doc == nil {
				continue
			}
			fn := models.SSA.Func(decl.Name.Name)
			d.readPromises(decl.Doc, fn)
			for _, comment := range decl.Doc.List {
				verb, targets, _ := strings.Cut(comment.Text, " ")
				d.unroll[fn] = d.unroll[fn] || verb == "//cosym:unroll"
				for target := range strings.FieldsSeq(targets) {
					if verb == "//cosym:model" || verb == "//cosym:contract" {
						d.modelled[fn] = append(d.modelled[fn], packageNamed(target))
					}
					switch verb {
					case "//cosym:model":
						d.models[target] = fn
					case "//cosym:concrete":
						d.concrete[target] = fn
					case "//cosym:contract":
						d.contracts[target] = fn
					case "//cosym:link":
						d.links[fn] = target
					}
				}
			}
		}
	}
	return d
}

// linked is the library function that a model stands for, if the program has it.
func (p *Program) linked(model *ssa.Function) *ssa.Function {
	target, ok := p.directives.links[model]
	if !ok {
		return nil
	}
	dot := strings.LastIndex(target, ".")
	if pkg := p.Source.Lookup(target[:dot]); pkg != nil {
		return pkg.SSA.Func(target[dot+1:])
	}
	return nil
}
