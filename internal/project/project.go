package project

import (
	"fmt"
	"path/filepath"
	"slices"

	"cosym/internal/ir"
	"cosym/internal/lang"
	"cosym/internal/verdict"
)

// The values of a finding's Suppressed.
const (
	byComment  = "ignore"
	byBaseline = "baseline"
)

// Project follows one run. Only Accepts may be called concurrently.
type Project struct {
	source
	ignores  []lang.Ignore
	baseline map[Entry]bool
	updating bool

	units             map[string]bool
	declared, decided map[function]bool
	used              map[ir.Position]bool // the ignores that have matched
	found             map[Entry]bool
}

type function struct{ unit, name string }

// New prepares for a run on some programs. If it is updating the baseline, that accepts every bug.
func New(programs []lang.Program, baseline Baseline, updating bool) (*Project, error) {
	p := &Project{
		source: source{functions: map[string][]lang.Extent{}}, baseline: map[Entry]bool{}, updating: updating, units: map[string]bool{},
		declared: map[function]bool{}, decided: map[function]bool{}, used: map[ir.Position]bool{}, found: map[Entry]bool{},
	}
	for _, entry := range baseline.Findings {
		p.baseline[entry] = true
	}
	for _, program := range programs {
		if outliner, ok := program.(lang.Outliner); ok {
			p.add(outliner.Outline())
		}
	}
	for _, ignore := range p.ignores {
		if ignore.Reason == "" && ignore.Targeted {
			return nil, fmt.Errorf("%s: //cosym:ignore needs a reason after it", ignore.Position)
		}
	}
	return p, nil
}

func (p *Project) add(outline lang.Outline) {
	p.ignores = append(p.ignores, outline.Ignores...)
	for _, unit := range outline.Units {
		p.units[unit] = true
	}
	for _, f := range outline.Functions {
		p.functions[f.File], p.declared[function{f.Unit, f.Name}] = append(p.functions[f.File], f), true
	}
}

// ignoring lists the comments on the way to a finding.
func (p *Project) ignoring(f verdict.Finding) (comments []lang.Ignore) {
	for _, ignore := range p.ignores {
		if ignore.Reason != "" && slices.ContainsFunc(f.Via, func(s verdict.Step) bool {
			return s.Position.Line == ignore.Line && s.Position.File == ignore.Position.File
		}) {
			comments = append(comments, ignore)
		}
	}
	return comments
}

// Suppresses reports whether any finding could be suppressed.
func (p *Project) Suppresses() bool { return p.updating || len(p.ignores)+len(p.baseline) > 0 }

// Accepts reports whether a bug is suppressed.
func (p *Project) Accepts(f verdict.Finding) bool {
	return p.updating || p.ignoring(f) != nil || len(p.baseline) > 0 && p.baseline[p.entry(f)]
}

// Annotate gives each finding its Root and its Fingerprint, and marks it if it is Suppressed.
func (p *Project) Annotate(r *verdict.Result) {
	holder, outlined := p.functionAt(r.Position)
	if !outlined {
		holder = lang.Extent{Unit: filepath.Base(r.Position.File), Name: r.Short}
	}
	p.decided[function{holder.Unit, holder.Name}] = r.Reason == ""
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Root, f.Fingerprint = p.root(*f).Position, p.fingerprint(*f)
		for _, comment := range p.ignoring(*f) {
			f.Suppressed, f.Justification, p.used[comment.Position] = byComment, comment.Reason, true
		}
		if f.Suppressed == "" && f.IsBug() && p.Accepts(*f) {
			f.Suppressed, p.found[p.entry(*f)] = byBaseline, true
		}
	}
}

// UnusedIgnores lists the comments in the targets that have matched no finding.
func (p *Project) UnusedIgnores() (unused []ir.Position) {
	for _, ignore := range p.ignores {
		if ignore.Targeted && !p.used[ignore.Position] {
			unused = append(unused, ignore.Position)
		}
	}
	return unused
}

// Updated is the baseline after the run, and the number of entries that it has lost.
// An entry stays if the run has not decided its function, unless that is gone.
func (p *Project) Updated() (updated Baseline, fixed int) {
	for entry := range p.found {
		updated.Findings = append(updated.Findings, entry)
	}
	for entry := range p.baseline {
		switch from := (function{entry.From.Package, entry.From.Function}); {
		case p.found[entry]:
		case p.decided[from] || p.units[from.unit] && !p.declared[from]:
			fixed++
		default:
			updated.Findings = append(updated.Findings, entry)
		}
	}
	return updated, fixed
}
