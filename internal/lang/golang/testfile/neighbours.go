package testfile

import (
	"fmt"
	"go/build"
	"go/build/constraint"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"cosym/internal/lang/golang/load"
)

// Prefix gives a start for names that no other file in a package's directory has used, as an earlier one that the user has renamed would have.
func Prefix(dir, file string) string {
	paths, _ := filepath.Glob(filepath.Join(dir, "*.go"))
	var others []byte
	for _, path := range paths {
		if filepath.Base(path) != file {
			source, _ := os.ReadFile(path)
			others = append(others, source...)
		}
	}
	prefix := "cosym"
	for n := 2; regexp.MustCompile(`(?m)^(func|type) (` + prefix + `|TestC` + prefix[1:] + `)\p{Lu}`).Match(others); n++ {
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
