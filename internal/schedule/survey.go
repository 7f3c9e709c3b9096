package schedule

import (
	"context"
	"slices"

	"cosym/internal/check"
	"cosym/internal/facts"
	"cosym/internal/heap"
	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// survey is what the facts stage has found for the jobs of one program.
type survey struct {
	*facts.Solution
	jobs []*job
	// whole says that the front end has presented all the checked code, and not only the jobs.
	whole  bool
	strict bool
	// partly says that the jobs are only some of its entry points.
	partly bool
	// arising are the sites that some call in the program may make fail.
	arising map[*ir.Site]bool
	// followed are the sites of the bodies that the stage has been through.
	followed map[*ir.Site]bool
	// unwinding are those whose failure, in a deferred call, may hide an earlier one from the engine.
	unwinding map[*ir.Site]bool
	// contracted are the units with contracts of the user's, whose sites only the results can speak for.
	contracted map[string]bool
}

// usesFacts is false where the engine alone is asked for: by a policy flag, for the obligations of a proof, or for a way to a line.
func (o Options) usesFacts() bool {
	return o.Policy == check.DefaultPolicy && !o.Certify && o.Goal == nil
}

// surveyAll runs the facts stage on each program that has jobs.
func (s *scheduler) surveyAll(ctx context.Context, jobs []*job) (all []*survey) {
	byProgram := map[ir.Program]*survey{}
	for _, j := range jobs {
		j.prepare(ctx)
		if !s.usesFacts() || j.entry == nil || j.Harnessed {
			continue
		}
		program := j.Unit.Program()
		if byProgram[program] == nil {
			byProgram[program] = new(survey)
			all = append(all, byProgram[program])
		}
		byProgram[program].jobs = append(byProgram[program].jobs, j)
	}
	for _, v := range all {
		whole := v.present()
		whole.Strict, v.strict = s.Strict, s.Strict
		running, release := s.Settings().WithinMemory(ctx)
		v.Solution = facts.Solve(running, whole)
		s.cutShort = s.cutShort || running.Err() != nil
		release()
		v.account()
	}
	return all
}

func (v *survey) present() facts.Whole {
	if surveyor, ok := v.jobs[0].Unit.(check.Surveyor); ok {
		v.whole = true
		return surveyor.Whole()
	}
	world := entryWorld{Unit: v.jobs[0].Unit, Program: v.jobs[0].Unit.Program(), units: map[string]bool{}}
	whole := facts.Whole{World: world}
	for _, j := range v.jobs {
		world.units[j.entry.Func.Unit] = true
		root := facts.Root{Func: j.entry.Func, Importable: true}
		for _, p := range j.entry.Params {
			root.Params = append(root.Params, facts.Param{NeverNil: p.Receiver && !j.entry.Strict})
		}
		whole.Roots = append(whole.Roots, root)
	}
	return whole
}

// entryWorld is the program of a front end that has no analysis of the whole: only the entry points are known to be called.
type entryWorld struct {
	check.Unit
	ir.Program
	units map[string]bool
}

func (w entryWorld) IsChecked(fn *ir.Func) bool { return !fn.Hidden && w.units[fn.Unit] }

func (entryWorld) IsOpaque(*ir.Func) bool { return false }

func (entryWorld) Targets(*ir.Instr) facts.Targets { return facts.Targets{} }

func (w entryWorld) Statics(*ir.Func) facts.Statics { return plainStatics{w.Unit.Statics(false)} }

type plainStatics struct{ check.Statics }

func (plainStatics) IsNeverNil(heap.ObjectID) bool { return false }

// account gives each job what is known of its function.
func (v *survey) account() {
	v.arising, v.followed, v.contracted = map[*ir.Site]bool{}, map[*ir.Site]bool{}, map[string]bool{}
	v.unwinding = v.SitesOfUnwinding()
	for _, fn := range v.Functions() {
		if !v.IsFollowed(fn) {
			continue
		}
		for _, site := range fn.Body().Sites() {
			v.followed[site] = true
		}
		for _, d := range v.Issues(fn) {
			v.arising[d.Site] = true
			v.contracted[fn.Unit] = v.contracted[fn.Unit] || d.IsContract()
		}
	}
	for _, j := range v.jobs {
		if err := v.Defect(j.entry.Func); err != nil {
			j.draft = verdict.GivenUp(verdict.InternalError, "internal error: "+err.Error())
			j.draft.Function, j.draft.Short, j.draft.Position = j.Name, j.Short, j.Position
		}
		// What the tactics refute for all callers rests on the values that variables have later.
		if !v.IsFollowed(j.entry.Func) || j.entry.Instance != "" || j.entry.Early && j.survey != nil {
			continue
		}
		// What a user's contract says is for the engine alone.
		if account := v.AccountOf(j.entry.Func); !slices.ContainsFunc(account.Doubts, facts.Doubt.IsContract) {
			j.survey, j.account = v, account
		}
		if j.survey != nil {
			j.blameRefusals()
		}
		for i := 0; j.entry.Uncalled && i < len(j.account.Doubts); i++ {
			j.account.Doubts[i].Level = facts.Open
		}
	}
}

// sites lists all those of the checked code. One that only the jobs lead to is left to their results, which may have proved it.
func (v *survey) sites() []verdict.Site {
	if !v.whole {
		return nil
	}
	covered := map[*ir.Func]bool{}
	for _, j := range v.jobs {
		covered[j.entry.Func] = j.survey != nil && !j.account.Partial
	}
	all, open := verdict.Statuses{}, v.ArisingBesides(covered)
	for _, fn := range v.Functions() {
		if fn.Hidden || !v.HasBody(fn) || v.contracted[fn.Unit] {
			continue
		}
		for _, site := range fn.Body().Sites() {
			if all[site] = verdict.SiteProved; open[site] || !v.followed[site] {
				all[site] = verdict.SiteOpen
			}
		}
	}
	return all.List()
}

// counts tells the sites at which the tactics are to look for a failure, or is nil for all.
// The others are ruled out by facts that the engine lacks, such as what the callers pass.
func (j *job) counts() func(*ir.Site) bool {
	if j.survey == nil {
		return nil
	}
	doubted, unseen := map[*ir.Site]bool{}, j.account.Partial
	for _, d := range j.account.Doubts {
		doubted[d.Site] = true
		unseen = unseen || d.Kind != facts.Fails
	}
	// Behind a call that the facts have not followed may be any site that can fail at all.
	return func(site *ir.Site) bool {
		return doubted[site] || !j.survey.followed[site] || j.survey.unwinding[site] || unseen && (j.survey.arising[site] || !j.survey.whole)
	}
}
