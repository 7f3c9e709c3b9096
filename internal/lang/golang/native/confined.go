package native

import (
	"slices"
	"strings"

	"cosym/internal/lang/golang/load"
	"cosym/internal/sandbox"
)

// Confined reports whether the system can confine a program that links some packages. If not, only harmless cases run.
func Confined(linked ...*load.Package) bool {
	switch sandbox.Supported() {
	case sandbox.AllPrograms:
		return true
	case sandbox.StaticPrograms:
		return !slices.ContainsFunc(closure(linked), linksDynamically)
	}
	return false
}

// linksDynamically may miss a case, and then the sandbox refuses to start the program.
func linksDynamically(pkg *load.Package) bool {
	instrumented := func(flag string) bool { return strings.Contains(pkg.Build.Flags, flag) }
	return pkg.Cgo || slices.ContainsFunc([]string{"-race", "-msan", "-asan"}, instrumented)
}
