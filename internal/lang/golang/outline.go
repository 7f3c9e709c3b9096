package golang

import (
	"bytes"
	"go/ast"
	"go/scanner"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strings"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/lang/golang/contract"
	"cosym/internal/lang/golang/impact"
	"cosym/internal/lang/golang/load"
)

// Outline implements lang.Outliner. The user's own code is the targets, and the modules that are neither downloaded nor vendored.
func (p *Program) Outline() (outline lang.Outline) {
	seen := map[string]bool{}
	for _, program := range p.withTests() {
		for _, pkg := range program.source.Packages {
			targeted := slices.Contains(program.source.Targets, pkg)
			if targeted {
				outline.Units = append(outline.Units, pkg.Path)
			} else if pkg.ModuleDir == "" || pkg.InModuleCache {
				continue
			}
			for _, file := range pkg.Files {
				if path := program.source.Fset.File(file.Package).Name(); !seen[path] {
					seen[path] = true
					outline.Functions = append(outline.Functions, program.extents(pkg, file)...)
					outline.Ignores = append(outline.Ignores, ignores(pkg, path, targeted)...)
				}
			}
		}
	}
	return outline
}

func (p *Program) extents(pkg *load.Package, file *ast.File) (extents []lang.Extent) {
	for _, decl := range file.Decls {
		if syntax, ok := decl.(*ast.FuncDecl); ok && !contract.IsGenerated(syntax.Name.Name) {
			first, name := p.source.Fset.Position(syntax.Pos()), syntax.Name.Name
			if syntax.Recv != nil {
				name = strings.TrimPrefix(types.ExprString(syntax.Recv.List[0].Type), "*") + "." + name
			}
			extents = append(extents, lang.Extent{Unit: pkg.Path, Name: name, File: first.Filename, First: first.Line, Last: p.source.Fset.Position(syntax.End()).Line})
		} else if ok && len(extents) > 0 {
			// The body of a function with a contract follows its header, as a function of its own.
			last := &extents[len(extents)-1]
			if at := p.source.Fset.Position(syntax.Pos()); at.Line <= last.Last {
				last.Last = max(last.Last, p.source.Fset.Position(syntax.End()).Line)
			}
		}
	}
	return extents
}

const ignoreDirective = "//cosym:ignore"

// ignores reads a file's directives. One is about the code before it on its line, or else about the next line that has code.
func ignores(pkg *load.Package, path string, targeted bool) (found []lang.Ignore) {
	source, err := pkg.ReadFile(path)
	if err != nil || !bytes.Contains(source, []byte(ignoreDirective)) {
		return nil
	}
	file := token.NewFileSet().AddFile(path, -1, len(source))
	var s scanner.Scanner
	s.Init(file, source, nil, scanner.ScanComments)
	for codeLine, placed := 0, 0; ; {
		pos, kind, text := s.Scan()
		at := file.Position(pos)
		switch reason, isDirective := strings.CutPrefix(text, ignoreDirective); {
		case kind == token.EOF:
			return found
		case kind != token.COMMENT && text != "\n":
			for codeLine = at.Line; placed < len(found); placed++ {
				found[placed].Line = at.Line
			}
		case isDirective && (reason == "" || reason[0] <= ' '):
			position := ir.Position{File: at.Filename, Line: at.Line, Column: at.Column}
			found = append(found, lang.Ignore{Position: position, Line: at.Line, Reason: strings.TrimSpace(reason), Targeted: targeted})
			if codeLine == at.Line {
				placed++
			}
		}
	}
}

// Affected implements lang.Dependent.
func (p *Program) Affected(changes []lang.Change, all bool) func(check.Function) bool {
	affected := map[string]bool{}
	isChanged := func(pkg *load.Package) bool {
		dir, err := filepath.EvalSymlinks(pkg.Dir)
		return err != nil || slices.ContainsFunc(changes, func(c lang.Change) bool { return filepath.Dir(c.Path) == dir })
	}
	mayStartOtherwise := func(pkg *load.Package) bool {
		return p.firstStep(pkg).IsValid() && slices.ContainsFunc(pkg.InitOrder(), isChanged)
	}
	for _, program := range p.withTests() {
		isAffected := impact.Of(program.source, changes, all)
		for _, d := range program.entryPoints(all) {
			affected[d.fn.String()] = isAffected(d.fn.Object()) || d.isMain() && slices.ContainsFunc(d.pkg.InitOrder(), mayStartOtherwise)
		}
		for _, u := range program.units {
			affected[initName(u.pkg)] = mayStartOtherwise(u.pkg)
		}
	}
	return func(f check.Function) bool { return affected[f.Name] }
}
