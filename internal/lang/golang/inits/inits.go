package inits

import "cosym/internal/lang/golang/load"

// Unsafe returns "" if the initialisers of target and its non-standard
// dependencies write no file and use no network or process. Otherwise it returns a
// sentence about the first call that might. It builds SSA packages, so its calls
// must be serialised with all else that does.
func Unsafe(p *load.Program, target *load.Package) (reason string) {
	s := newSearch(p)
	for _, pkg := range nonStandard(target) {
		if reason := cgoStartup(pkg); reason != "" {
			return reason
		}
		// Whatever earlier initialisers stored is still there, so one search serves all.
		if reason := s.initialise(pkg); reason != "" {
			return reason
		}
	}
	return ""
}

// nonStandard returns target and its dependencies, each after its imports.
func nonStandard(target *load.Package) []*load.Package {
	var order []*load.Package
	seen := make(map[*load.Package]bool)
	var visit func(*load.Package)
	visit = func(pkg *load.Package) {
		if pkg.Standard || seen[pkg] {
			return
		}
		seen[pkg] = true
		for _, dep := range pkg.Imports {
			visit(dep)
		}
		order = append(order, pkg)
	}
	visit(target)
	return order
}
