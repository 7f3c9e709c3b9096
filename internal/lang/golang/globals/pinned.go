package globals

import (
	"go/ast"
	"iter"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/lang/golang/load"
)

// pinnedNames returns a test for the names in pkg that the linker or assembly
// code may use behind the compiler's back.
func (a *Analysis) pinnedNames(pkg *load.Package) func(name string) bool {
	names := make(map[string]bool)
	for local := range linknames(pkg) {
		names[local] = true
	}
	for _, file := range pkg.Files {
		addEmbedded(names, file)
	}
	text, readable := assembly(pkg)
	for _, symbol := range asmSymbol.FindAllStringSubmatch(text, -1) {
		names[symbol[2]] = true
	}
	foreign := a.foreignNames()
	return func(name string) bool { return !readable || names[name] || foreign[name] }
}

// foreignNames returns the names that packages outside the standard library reach
// for in other packages, whichever those are. The standard library marks both
// ends of such a link.
func (a *Analysis) foreignNames() map[string]bool {
	if a.foreign != nil {
		return a.foreign
	}
	a.foreign = make(map[string]bool)
	for _, pkg := range a.program.Packages {
		if pkg.Standard {
			continue
		}
		for _, remote := range linknames(pkg) {
			a.foreign[remote[strings.LastIndexByte(remote, '.')+1:]] = true
		}
		text, _ := assembly(pkg)
		for _, symbol := range asmSymbol.FindAllStringSubmatch(text, -1) {
			if symbol[1] != "" {
				a.foreign[symbol[2]] = true
			}
		}
	}
	return a.foreign
}

// linknames yields the two names of each go:linkname directive; the second may be empty.
func linknames(pkg *load.Package) iter.Seq2[string, string] {
	return func(yield func(local, remote string) bool) {
		for _, file := range pkg.Files {
			for names := range directives(file, "//go:linkname") {
				words := append(strings.Fields(names.Text), "", "")
				if !yield(words[1], words[2]) {
					return
				}
			}
		}
	}
}

// addEmbedded adds the variable that follows each go:embed directive. Blank lines
// may lie between the two, so the directive need not be a doc comment.
func addEmbedded(names map[string]bool, file *ast.File) {
	for directive := range directives(file, "//go:embed") {
		for n := range ast.Preorder(file) {
			if spec, ok := n.(*ast.ValueSpec); ok && spec.Pos() > directive.Pos() {
				names[spec.Names[0].Name] = true
				break
			}
		}
	}
}

func directives(file *ast.File, prefix string) iter.Seq[*ast.Comment] {
	return func(yield func(*ast.Comment) bool) {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if strings.HasPrefix(comment.Text, prefix) && !yield(comment) {
					return
				}
			}
		}
	}
}

// asmSymbol matches a Go name in assembly, and the last letter of its package if given.
var asmSymbol = regexp.MustCompile(`(\w?)·([\pL\pN_]+)`)

// assembly returns the lines of pkg's assembly, and of the headers next to it, that name a Go symbol.
func assembly(pkg *load.Package) (text string, readable bool) {
	if len(pkg.AsmFiles) == 0 {
		return "", true
	}
	siblings, err := os.ReadDir(pkg.Dir)
	if err != nil {
		return "", false
	}
	files := slices.Clone(pkg.AsmFiles)
	for _, sibling := range siblings {
		if filepath.Ext(sibling.Name()) == ".h" {
			files = append(files, filepath.Join(pkg.Dir, sibling.Name()))
		}
	}
	var lines strings.Builder
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return "", false
		}
		for line := range strings.Lines(string(data)) {
			if strings.Contains(line, "·") {
				lines.WriteString(line + "\n")
			}
		}
	}
	return lines.String(), true
}
