package main

import (
	"context"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/ssa/interp"
	"golang.org/x/tools/go/ssa/ssautil"
)

// interp compares cosym run on programs that import nothing.
func (p peers) interp(ctx context.Context) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	programs, _ := filepath.Glob(filepath.Join(p.root, "test", "peers", "testdata", "*.go"))
	fmt.Printf("%-12s %8s %8s\n", "interp", "cosym", "interp")
	var all ratios
	for _, program := range programs {
		theirs, want, err := timed(ctx, time.Minute, p.temp, nil, self, "-interpret", program)
		if err != nil {
			return fmt.Errorf("%w\n%s", err, want)
		}
		began := time.Now()
		if got, err := p.cosym.Command(ctx, p.temp, "run", "--timeout", "1m", program).CombinedOutput(); err != nil || string(got) != want {
			return fmt.Errorf("%s prints %q, not %q: %w", program, got, want, err)
		}
		own := time.Since(began).Seconds()
		all = append(all, theirs/own)
		fmt.Printf("%-12s %8.2f %8.2f\n", filepath.Base(program), own, theirs)
	}
	fmt.Println(all)
	return nil
}

func interpret(path string) error {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, path, nil, 0)
	if err != nil {
		return err
	}
	pkg, _, err := ssautil.BuildPackage(new(types.Config), fset, types.NewPackage("main", "main"), []*ast.File{file}, ssa.InstantiateGenerics)
	if err == nil && interp.Interpret(pkg, 0, types.SizesFor("gc", "amd64"), path, nil) != 0 {
		return fmt.Errorf("%s failed", path)
	}
	return err
}
