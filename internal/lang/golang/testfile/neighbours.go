package testfile

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/build/constraint"
	"go/parser"
	"go/token"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/lang/golang/load"
)

// Declared gives the file of each name at the top level of a package in a directory, whatever the build tags. It leaves one file out.
func Declared(dir, pkg, except string) map[string]string {
	files := map[string]string{}
	entries, _ := os.ReadDir(dir) // the package was loaded from it
	for _, entry := range entries {
		if entry.Name() == except || !strings.HasSuffix(entry.Name(), ".go") {
			continue
		}
		// What does parse of a broken file is there once it is mended.
		file, _ := parser.ParseFile(token.NewFileSet(), filepath.Join(dir, entry.Name()), nil, parser.SkipObjectResolution)
		if file == nil || file.Name.Name != pkg {
			continue
		}
		ast.Inspect(file, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.File, *ast.GenDecl:
				return true
			case *ast.FuncDecl:
				if n.Recv == nil {
					files[n.Name.Name] = entry.Name()
				}
			case *ast.TypeSpec:
				files[n.Name.Name] = entry.Name()
			case *ast.ValueSpec:
				for _, id := range n.Names {
					files[id.Name] = entry.Name()
				}
			}
			return false
		})
	}
	return files
}

// Prefix gives a start that none of some names has, as those of an earlier file that the user has renamed would.
func Prefix(declared map[string]string) string {
	prefix, names := "cosym", slices.Collect(maps.Keys(declared))
	for n := 2; slices.ContainsFunc(names, regexp.MustCompile(`^(`+prefix+`\p{Lu}|TestC`+prefix[1:]+`(\D|$))`).MatchString); n++ {
		prefix = fmt.Sprint("cosym", n)
	}
	return prefix
}

// Constraint is a build line under which some files of a package are all compiled, or "" if they always are.
func Constraint(source *load.Program, pkg *load.Package, paths []string) string {
	var all constraint.Expr
	var known []string
	add := func(e constraint.Expr) {
		if slices.Contains(known, e.String()) {
			return
		} else if known = append(known, e.String()); all != nil {
			e = &constraint.AndExpr{X: all, Y: e}
		}
		all = e
	}
	for _, file := range pkg.Files {
		path := source.Fset.Position(file.Package).Filename
		if !slices.Contains(paths, path) {
			continue
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if e, err := constraint.Parse(comment.Text); err == nil && constraint.IsGoBuild(comment.Text) && comment.Pos() < file.Package {
					add(e)
				}
			}
		}
		parts := strings.Split(strings.TrimSuffix(filepath.Base(path), ".go"), "_")
		for i := len(parts) - 1; i > 0 && i >= len(parts)-2 && isPlatform(parts[i]); i-- {
			add(&constraint.TagExpr{Tag: parts[i]})
		}
	}
	if all == nil {
		return ""
	}
	return "//go:build " + all.String() + "\n\n"
}

// isPlatform reports whether the go command reads the end of a file's name as a system or an architecture.
func isPlatform(suffix string) bool {
	nowhere := build.Context{OpenFile: func(string) (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("package p")), nil }}
	matches, _ := nowhere.MatchFile("", "file_"+suffix+".go")
	return !matches
}
