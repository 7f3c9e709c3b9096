package load

import (
	"os"
	"path/filepath"
	"slices"
)

// A file may be saved while cosym runs. So a package that the user can edit keeps the bytes that were analysed, and
// builds take those.

// sourceExtensions are those of the files that the go command builds.
var sourceExtensions = []string{
	".go", ".s", ".S", ".sx", ".c", ".h", ".cc", ".cpp", ".cxx", ".hh", ".hpp", ".hxx", ".m",
	".f", ".F", ".for", ".f90", ".swig", ".swigcxx", ".syso",
}

// IsSource reports whether a file of that name, in a package's directory, may become a part of the package.
func IsSource(name string) bool { return slices.Contains(sourceExtensions, filepath.Ext(name)) }

// ReadFile gives a file of the package as it was when the package was loaded. The caller may change the result.
func (p *Package) ReadFile(path string) ([]byte, error) {
	if p.Snapshot[path] != nil {
		return p.Snapshot.ReadFile(path)
	}
	return p.Overlay.ReadFile(path)
}

func (n *node) editable() bool { return !n.InModuleCache && (!n.Standard || n.target) }

// takeSnapshot leaves out what cannot be read. If that is a Go file, parsing it says why.
func (g *graph) takeSnapshot(n *node) {
	paths := slices.Clone(n.GoFiles)
	entries, _ := os.ReadDir(n.Dir)
	for _, entry := range entries {
		if IsSource(entry.Name()) && filepath.Ext(entry.Name()) != ".go" {
			paths = append(paths, filepath.Join(n.Dir, entry.Name()))
		}
	}
	if n.ModuleDir != "" {
		paths = append(paths, filepath.Join(n.ModuleDir, "go.mod"))
	}
	if filepath.IsAbs(g.env.GOWORK) {
		paths = append(paths, g.env.GOWORK)
	}
	n.Snapshot = Overlay{}
	for _, path := range paths {
		if _, replaced := g.overlay[path]; replaced {
			continue
		} else if contents, err := os.ReadFile(path); err == nil {
			n.Snapshot[path] = contents
		}
	}
}
