package load

import (
	"maps"
	"slices"
	"strings"
)

// InitOrder lists the package and its dependencies, but for the standard ones, in the order in
// which Go initialises them: always the first by path whose imports are all done.
func (pkg *Package) InitOrder() (order []*Package) {
	waiting := map[*Package]bool{}
	var visit func(*Package)
	visit = func(pkg *Package) {
		if !waiting[pkg] {
			waiting[pkg] = true
			for _, dep := range pkg.Imports {
				visit(dep)
			}
		}
	}
	visit(pkg)
	ready := func(pkg *Package) bool {
		return waiting[pkg] && !slices.ContainsFunc(pkg.Imports, func(dep *Package) bool { return waiting[dep] })
	}
	byPath := slices.SortedFunc(maps.Keys(waiting), func(a, b *Package) int { return strings.Compare(a.Path, b.Path) })
	for range byPath {
		next := byPath[slices.IndexFunc(byPath, ready)]
		if waiting[next] = false; !next.Standard {
			order = append(order, next)
		}
	}
	return order
}
