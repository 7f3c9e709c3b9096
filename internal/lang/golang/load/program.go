package load

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/lang/golang/contract"
)

// A Program is a set of target packages and all that they import.
type Program struct {
	Fset   *token.FileSet
	SSA    *ssa.Program
	Sizes  types.Sizes
	GOARCH string
	// FusedAMD64 says that the compiler may use fused multiply-add on amd64, as it does on other targets.
	FusedAMD64 bool
	// PanicNil says that the main module, the workspace or a target asks for GODEBUG=panicnil=1, as all do before Go 1.21.
	PanicNil bool
	// Toolchain spells the version of Go, and the settings that it builds with.
	Toolchain string

	Targets  []*Package // the targets that compile, sorted by path
	Broken   []Problem  // the targets that do not, sorted by path
	Packages []*Package // every package that compiles but Models, each after its imports
	Models   *Package   // nil if Options.Models was

	// Tests are programs whose Targets are the tests that have fuzz targets. They are apart from
	// this one, so that what tests do to a package changes no verdict of its own functions.
	Tests []*Program

	dir      string
	settings []setting // that the models were not tested under
	byPath   map[string]*Package
	byTypes  sync.Map // *types.Package to *Package; grows with each snippet
}

// A Package is a package that compiles, and whose imports all do.
type Package struct {
	Path, Name, Dir string
	ModulePath      string // empty for standard packages and for files named on the command line
	ModuleDir       string // empty for those too, and for vendored modules
	GoVersion       string // the language version, such as "go1.21"; empty means the newest
	Snippet         string // the text of a snippet, which tells it from its target and from other snippets

	Debug         bool // its SSA is built with references to the variables of the source
	Standard      bool
	InModuleCache bool
	WithTests     bool // its files include tests
	Stripped      bool // only Types and SSA describe it: Files is empty, and so is Info
	Bulky         bool // it is a dependency whose tables have been emptied, so its initialiser must not be run
	Cgo           bool // unless it is stripped, Files holds the output of the cgo tool

	GoFiles  []string // absolute paths of the Go files as the user wrote them
	AsmFiles []string // absolute paths
	Overlay  Overlay  // of the whole program
	// Snapshot has its other sources, and its go.mod, as they were analysed. It is nil for an installed package.
	Snapshot Overlay
	Build    Build // of the whole program

	// Files have comments in targets and models, and wherever there is a
	// linkname or embed directive.
	Files []*ast.File
	Types *types.Package
	Info  *types.Info
	SSA   *ssa.Package
	// Contracts is nil if the package has none. Otherwise Files have them as code.
	Contracts *contract.Set
	Imports   []*Package // sorted by path as written in the source
}

// SharesModuleWith reports whether an import path lies in the package's module.
func (p *Package) SharesModuleWith(path string) bool {
	return p.ModulePath != "" && strings.HasPrefix(path+"/", p.ModulePath+"/")
}

// A Problem says why a target does not compile.
type Problem struct {
	Package  string
	Messages []string // "file:line:col: message" where there is a position
}

// PackageOf returns the package, snippet or models that t belongs to, or nil.
// It may be called at any time from any goroutine.
func (p *Program) PackageOf(t *types.Package) *Package {
	found, _ := p.byTypes.Load(t)
	pkg, _ := found.(*Package)
	return pkg
}

// Lookup returns the loaded package with this import path, or nil.
func (p *Program) Lookup(path string) *Package { return p.byPath[path] }

// Position formats pos as "file:line:col", relative to Options.Dir if it lies below it.
func (p *Program) Position(pos token.Pos) string {
	return shorten(p.dir, p.Fset.Position(pos).String())
}

// create gives a checked package its members in the ssa.Program.
func (p *Program) create(pkg *Package, importable bool) {
	pkg.SSA = p.SSA.CreatePackage(pkg.Types, pkg.Files, pkg.Info, importable)
	p.byTypes.Store(pkg.Types, pkg)
}
