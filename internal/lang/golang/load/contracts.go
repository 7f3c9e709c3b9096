package load

import (
	"fmt"
	"go/parser"
	"go/token"
	"go/types"
	"slices"

	"cosym/internal/lang/golang/contract"
)

// addContracts checks a package again, with its contracts as code. It must have compiled as it was written.
func (g *graph) addContracts(n *node, config types.Config) (messages []string) {
	written, err := n.asWritten(g.fset)
	if err != nil {
		return []string{err.Error()}
	}
	set, errs := contract.Read(written)
	if len(errs) > 0 || len(set.Sources) == 0 {
		return typeMessages(g.dir, errs)
	} else if n.Cgo {
		return []string{"package " + n.Path + " uses cgo, and so cannot have contracts"}
	}
	n.Files = slices.Clone(n.Files)
	for i, file := range n.Files {
		name := g.fset.File(file.Package).Name()
		if source := set.Sources[name]; source != nil {
			if n.Files[i], err = parser.ParseFile(g.fset, name, source, parser.SkipObjectResolution|parser.ParseComments); err != nil {
				return syntaxMessages(g.dir, err)
			}
		}
	}
	n.Types, n.Info, n.Contracts = types.NewPackage(n.Path, n.Name), newInfo(n.size), set
	if errs = checkFiles(config, g.fset, n.Package); len(errs) == 0 {
		set.Adopt(n.Files, n.Info)
	}
	return slices.Compact(typeMessages(g.dir, contract.Reword(errs)))
}

func (p *Package) asWritten(fset *token.FileSet) (contract.Package, error) {
	written := contract.Package{Fset: fset, Types: p.Types, Info: p.Info, Files: p.Files}
	for _, syntax := range p.Files {
		file := fset.File(syntax.Package)
		source, err := p.ReadFile(file.Name())
		if err != nil {
			return written, err
		} else if len(source) != file.Size() {
			return written, fmt.Errorf("%s changed while it was read", file.Name())
		}
		written.Sources = append(written.Sources, source)
	}
	return written, nil
}

// Written is the Contracts of a package, or an empty set of them.
func (p *Program) Written(pkg *Package) (*contract.Set, error) {
	if pkg.Contracts != nil {
		return pkg.Contracts, nil
	}
	written, err := pkg.asWritten(p.Fset)
	if err != nil {
		return nil, err
	}
	set, _ := contract.Read(written) // it was loaded, so there are none to be wrong
	return set, nil
}

// Source is the text of a file as it is analysed and built, with the contracts as code.
func (p *Package) Source(path string) ([]byte, error) {
	if p.Contracts != nil && p.Contracts.Sources[path] != nil {
		return p.Contracts.Sources[path], nil
	}
	return p.ReadFile(path)
}
