package load

import (
	"go/parser"
	"go/types"
	"slices"

	"cosym/internal/lang/golang/contract"
)

// addContracts checks a package again, with its contracts as code. It must have compiled as it was written.
func (g *graph) addContracts(n *node, config types.Config) (messages []string) {
	sources := make([][]byte, len(n.sources))
	for i, name := range n.sources {
		var err error
		if sources[i], err = g.overlay.ReadFile(name); err != nil || len(sources[i]) != g.fset.File(n.Files[i].Package).Size() {
			return []string{name + " changed while it was read"}
		}
	}
	set, errs := contract.Read(contract.Package{Fset: g.fset, Types: n.Types, Info: n.Info, Files: n.Files, Sources: sources})
	if set == nil {
		return typeMessages(g.dir, errs)
	} else if n.Cgo {
		return []string{"package " + n.Path + " uses cgo, and so cannot have contracts"}
	}
	n.Files = slices.Clone(n.Files)
	for i, file := range n.Files {
		name := g.fset.File(file.Package).Name()
		if source := set.Sources[name]; source != nil {
			var err error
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

// Source is the text of a file as it is analysed and built, with the contracts as code.
func (p *Package) Source(path string) ([]byte, error) {
	if p.Contracts != nil && p.Contracts.Sources[path] != nil {
		return p.Contracts.Sources[path], nil
	}
	return p.Overlay.ReadFile(path)
}
