package cosym

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"cosym/internal/check"
	"cosym/internal/project"
	"cosym/internal/report"
)

// openProject reads the suppressions.
func (p *Program) openProject(options Options) (_ *project.Project, err error) {
	var baseline project.Baseline
	if options.Baseline != "" {
		if baseline, err = project.ReadBaseline(options.Baseline); errors.Is(err, fs.ErrNotExist) && !options.UpdateBaseline {
			return nil, fmt.Errorf("there is no baseline %s; --update-baseline writes it", options.Baseline)
		} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	} else if options.UpdateBaseline {
		return nil, errors.New("--update-baseline needs --baseline FILE")
	}
	return project.New(p.loaded.Programs, baseline, options.UpdateBaseline)
}

// changed lists the functions that the changes since a git ref can affect, or with no ref all.
func (p *Program) changed(ctx context.Context, since string) ([]check.Function, error) {
	functions := slices.Clone(p.functions)
	if since == "" {
		return functions, nil
	}
	affected, err := project.AffectedSince(ctx, p.config.Dir, since, p.loaded.Programs, p.config.All)
	if err != nil {
		return nil, fmt.Errorf("--since %s: %w", since, err)
	}
	return slices.DeleteFunc(functions, func(f check.Function) bool { return !affected(f) }), nil
}

// closeProject writes the baseline, or tells of the suppressions that are no longer needed.
func (p *Program) closeProject(known *project.Project, options Options, complete bool) error {
	if p.Broken() || !complete {
		if options.UpdateBaseline {
			return fmt.Errorf("%s was not written, since the run is incomplete", options.Baseline)
		}
		return nil
	}
	if dir, _ := filepath.Abs(p.config.Dir); p.config.Run == nil && options.Since == "" && options.Shard.Count <= 1 {
		for _, unused := range known.UnusedIgnores() {
			options.Warn(report.Place(dir, unused) + ": this //cosym:ignore matches no finding")
		}
	}
	updated, fixed := known.Updated()
	if options.UpdateBaseline {
		return updated.Write(options.Baseline)
	} else if fixed > 0 {
		options.Warn(fmt.Sprintf("%s: %d of its findings no longer occur; --update-baseline removes them", options.Baseline, fixed))
	}
	return nil
}
