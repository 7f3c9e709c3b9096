package analyzer

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"cosym"
	"cosym/internal/lang"
)

// reporter gives each root cause once.
type reporter struct {
	*analysis.Pass
	said map[cause]bool
}

type cause struct {
	root token.Pos
	site cosym.Position
}

// find is NoPos for a place outside the pass's files.
func (r reporter) find(at cosym.Position) token.Pos {
	for _, syntax := range r.Files {
		file := r.Fset.File(syntax.Package)
		for line := range file.LineCount() {
			// Line directives count, as they do in cosym's positions.
			if start := file.LineStart(line + 1); r.Fset.Position(start).Line == at.Line && r.Fset.Position(start).Filename == at.File {
				return file.Pos(min(file.Offset(start)+max(at.Column-1, 0), file.Size()))
			}
		}
	}
	return token.NoPos
}

// placeOf falls back on a package clause, since a driver drops what has no place.
func (r reporter) placeOf(result cosym.Result) token.Pos {
	return cmp.Or(r.find(result.Position), r.Files[0].Package)
}

// bug is reported at the last place on its way that is in the package.
func (r reporter) bug(result cosym.Result, f cosym.Finding) {
	status := "confirmed by running it"
	if !f.Confirmed {
		status = "not run"
	}
	d := analysis.Diagnostic{
		Pos: r.placeOf(result), Category: string(f.Kind),
		Message: fmt.Sprintf("%s; input: %s (%s)", lang.Comment(f.Message), strings.ReplaceAll(f.Call, "\n", "; "), status),
	}
	for _, step := range f.Via {
		if at := r.find(step.Position); at.IsValid() {
			d.Pos, d.Related = at, append(d.Related, analysis.RelatedInformation{Pos: at, Message: "via " + step.Function})
		}
	}
	d.Related = slices.DeleteFunc(d.Related, func(related analysis.RelatedInformation) bool { return related.Pos == d.Pos })
	if key := (cause{d.Pos, f.Position}); !r.said[key] {
		r.said[key] = true
		r.Report(d)
	}
}

func (r reporter) unproved(result cosym.Result) {
	why := result.Reason
	if i := slices.IndexFunc(result.Findings, func(f cosym.Finding) bool { return f.Precondition != "" }); why == "" && i >= 0 {
		why = "it panics unless " + result.Findings[i].Precondition
	}
	if advice := result.Cause.Advice(); advice != "" {
		why += "; " + advice
	}
	r.Report(analysis.Diagnostic{Pos: r.placeOf(result), Category: string(result.Verdict), Message: result.Short + " is not proved: " + why})
}
