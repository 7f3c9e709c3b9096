package schedule

import (
	"cmp"
	"slices"
	"time"

	"cosym/internal/facts"
	"cosym/internal/smt"
)

// Effort is counted, never timed, so that the same code gets the same verdicts on any machine.

// looks are the efforts that a function gets before it gets all of its own.
var looks = [...]smt.Effort{40_000, 400_000}

// lastLevel is the one at which a function gets all its effort.
const lastLevel = len(looks)

func (o Options) effortAt(level int) smt.Effort {
	if level == lastLevel {
		return smt.EffortOf(o.Timeout)
	}
	return min(looks[level], smt.EffortOf(o.Timeout))
}

// Beyond the first looks, a run has the full effort for a few functions, and a part of it for each further one.
const (
	fullShares      = 4
	functionsAShare = 40
	// usualBudget is the budget up to which that is all. A longer one buys more in proportion.
	usualBudget = 4 * time.Minute
)

// plan shares out the effort of a run.
type plan struct {
	Options
	pool smt.Effort
	// leaders has, for each open issue, the job that is nearest to it. The others wait for what that one finds.
	leaders map[*facts.Issue]*job
}

func newPlan(options Options, jobs []*job) *plan {
	p := &plan{Options: options, leaders: map[*facts.Issue]*job{}}
	depths, surveyed := map[*facts.Issue]int{}, 0
	for _, j := range jobs {
		if j.survey != nil {
			surveyed++
		}
		for _, d := range j.account.Doubts {
			if depth, known := depths[d.Issue]; d.Level == facts.Open && (!known || d.Depth < depth) {
				depths[d.Issue], p.leaders[d.Issue] = d.Depth, j
			}
		}
	}
	for _, j := range p.leaders {
		j.leads = true
	}
	full := smt.EffortOf(options.Timeout)
	budgets := max(1, (options.Budget+usualBudget/2)/usualBudget)
	p.pool = (fullShares*full + smt.Effort(surveyed)*full/functionsAShare) * smt.Effort(budgets)
	return p
}

// start gives the jobs their first levels. A look is repeated work, which a run that can afford all does without.
func (p *plan) start(jobs []*job) {
	surveyed := smt.Effort(0)
	for _, j := range jobs {
		if j.survey != nil {
			surveyed++
		}
	}
	isSmall := surveyed*p.effortAt(lastLevel) <= p.pool
	for _, j := range jobs {
		if j.survey == nil && !j.silent && time.Duration(len(jobs)/2) <= p.Budget/p.Timeout || j.survey != nil && isSmall && (j.leads || !j.hasOpenDoubts()) {
			j.level = lastLevel
		}
	}
}

// manyDoubts is more than a look at a function that has none of its own is likely to settle.
const manyDoubts = 24

// isWorthALook is false for a function that only inherits what many of its callees leave open.
func (j *job) isWorthALook() bool {
	return j.survey == nil || j.leads || !j.account.Partial && j.countOpenDoubts() <= manyDoubts
}

func (j *job) countOpenDoubts() (count int) {
	for _, d := range j.account.Doubts {
		if d.Level == facts.Open {
			count++
		}
	}
	return count
}

// fewDependencies is as many open places in dependencies as the tactics are likely to get through.
const fewDependencies = 3

func (j *job) countDependencies() (count int) {
	for _, d := range j.account.Doubts {
		if d.Kind == facts.Dependency {
			count++
		}
	}
	return count
}

func (j *job) hasOpenDoubts() bool { return j.countOpenDoubts() > 0 }

// waitsOnOthers reports whether some other job has yet to settle an issue of this one, or has failed to.
func (p *plan) waitsOnOthers(j *job) bool {
	return slices.ContainsFunc(j.account.Doubts, func(d facts.Doubt) bool {
		leader := p.leaders[d.Issue]
		return d.Level == facts.Open && leader != j && !leader.decided
	})
}

// choose picks among the jobs that want more effort those that get it now, and moves them to their next level.
// The ones that are likeliest to be decided come first.
func (p *plan) choose(waiting []*job) (chosen, rest []*job) {
	slices.SortStableFunc(waiting, func(a, b *job) int {
		return cmp.Or(a.level-b.level, p.rank(a)-p.rank(b), a.countOpenDoubts()-b.countOpenDoubts())
	})
	left := p.pool
	for _, j := range waiting {
		effort := p.effortAt(j.level + 1)
		switch {
		case j.survey == nil:
		case effort > left, j.level+1 == lastLevel && p.rank(j) > promising, len(chosen) > 0 && chosen[len(chosen)-1].level <= j.level:
			rest = append(rest, j)
			continue
		default:
			left -= effort
		}
		j.level++
		chosen = append(chosen, j)
	}
	return chosen, rest
}

// The ranks of a job.
const (
	provable  = iota // all its open issues are its own to settle, or have been settled
	promising        // it leads the work on some site of the checked code
	following
)

func (p *plan) rank(j *job) int {
	switch {
	case !p.waitsOnOthers(j) && !j.blocked && j.countDependencies() <= fewDependencies:
		return provable
	case slices.ContainsFunc(j.account.Doubts, func(d facts.Doubt) bool { return p.leaders[d.Issue] == j && d.Site != nil }):
		return promising
	}
	return following
}

// charge takes from the pool what some jobs have spent beyond a first look.
func (p *plan) charge(jobs []*job) {
	for _, j := range jobs {
		if j.survey != nil && j.level > 0 {
			p.pool -= min(j.spent[j.level], p.effortAt(j.level))
		}
	}
}
