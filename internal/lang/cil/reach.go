package cil

import (
	"fmt"
	"path/filepath"
	"strings"

	"cosym/internal/check"
	"cosym/internal/ir"
	"cosym/internal/lang/cil/types"
)

// Goal makes the program fail at the first statement on a line, which its PDB must show. It comes before any analysis.
func (p *Program) Goal(file string, line int) (goal check.Goal, err error) {
	var holder *types.MethodDef
	hasSymbols := false
	err = p.lowered.Exclusively(func() {
		target := p.lowered.Target
		for _, row := range target.TypeRows() {
			for _, d := range target.Def(row).Methods() {
				for _, point := range p.lowered.Points(d) {
					if hasSymbols = true; point.Line == line && sameSource(point.File, file) && (holder == nil || point.Column < goal.Position.Column) {
						holder, goal.Position = d, ir.Position{File: point.File, Line: line, Column: point.Column}
					}
				}
			}
		}
		p.lowered.Goal = &goal.Position
		if holder != nil && p.lowered.RunsUncalled(holder) {
			goal.Obstacle = "the runtime, or a caller through a delegate or an interface, may run the method that has the line"
		}
	})
	switch name := filepath.Base(p.lowered.Target.Path); {
	case err != nil:
		return goal, err
	case !hasSymbols:
		return goal, fmt.Errorf("%s has no portable PDB from the same build, beside it or in it, to say where its lines are", name)
	case holder == nil:
		return goal, fmt.Errorf("no statement of %s starts at %s:%d", name, file, line)
	}
	goal.AfterPanic = len(holder.Code().Clauses) > 0
	for _, m := range p.methods {
		if m.MethodDef == holder && m.public {
			return check.Goal{Position: goal.Position, Roots: []check.Function{p.function(m)}, AfterPanic: goal.AfterPanic}, nil
		} else if m.MethodDef == holder {
			goal.Holder = new(p.function(m))
		}
	}
	goal.Roots = p.Functions(false)
	return goal, nil
}

// sameSource compares a path in a PDB, which may be from another machine, with one that the user gave.
func sameSource(recorded, given string) bool {
	recorded = "/" + strings.ReplaceAll(recorded, `\`, "/")
	absolute, _ := filepath.Abs(given)
	return strings.HasSuffix(recorded, "/"+filepath.ToSlash(filepath.Clean(given))) || strings.HasSuffix(recorded, "/"+filepath.ToSlash(absolute))
}
