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
	functionsAShare = 60
	// manyFunctions is more than the pool has a second look for.
	manyFunctions = 32
	// usualBudget is the budget up to which that is all. A longer one buys more in proportion.
	usualBudget = 4 * time.Minute
)

// plan shares out the effort of a run.
type plan struct {
	Options
	pool smt.Effort
	// reserve is the part of it that is kept for the likelier jobs.
	reserve smt.Effort
	// forLooks is the part that grows with the number of functions. In a thrifty run it buys only second looks.
	forLooks smt.Effort
	// isThrifty says that the run keeps its effort for what is open in the checked code.
	isThrifty bool
	// isSmall says that the pool has all the effort for each job.
	isSmall bool
	// leaders has, for each open issue, the job that is nearest to it. The others wait for what that one finds.
	leaders map[*facts.Issue]*job
}

func newPlan(options Options, jobs []*job) *plan {
	p := &plan{Options: options, leaders: map[*facts.Issue]*job{}}
	depths, surveyed, unsettled := map[*facts.Issue]int{}, smt.Effort(0), smt.Effort(0)
	for _, j := range jobs {
		if j.survey != nil {
			surveyed++
		}
		if j.survey != nil && !j.isSettled() {
			unsettled++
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
	budgets := max(1, smt.Effort((options.Budget+usualBudget/2)/usualBudget))
	p.pool = (fullShares*full + unsettled*full/functionsAShare) * budgets
	p.reserve = p.pool / 3
	p.isSmall = surveyed*full <= p.pool
	p.isThrifty = surveyed > manyFunctions && budgets == 1
	if p.isThrifty {
		p.forLooks = p.pool - fullShares*full
	}
	return p
}

// start gives the jobs their first levels. A look is repeated work, which a run that can afford all does without.
func (p *plan) start(jobs []*job) {
	affordsAll := time.Duration(len(jobs)/2) <= p.Budget/p.Timeout
	for _, j := range jobs {
		j.pooled = j.survey != nil || p.isThrifty && (j.silent || j.entry != nil && j.entry.Instance != "")
		if !j.pooled && !j.silent && affordsAll || j.survey != nil && p.isSmall && (j.leads || !j.hasOpenDoubts()) {
			j.level = lastLevel
		}
	}
}

// Beyond these counts of open doubts, a look seldom decides a function.
const (
	manyDoubts      = 24
	fewDependencies = 3
)

// isWorthALook is false for a function that only inherits what many of its callees, or many dependencies, leave open.
func (p *plan) isWorthALook(j *job) bool {
	switch {
	case j.survey == nil:
		return true
	case j.isSettled() && j.countDependencies() > fewDependencies && p.isThrifty:
		return false
	}
	return j.leads || !j.account.Partial && j.countOpenDoubts() <= manyDoubts
}

func (j *job) countDoubts(counts func(facts.Doubt) bool) (count int) {
	for _, d := range j.account.Doubts {
		if d.Level == facts.Open && counts(d) {
			count++
		}
	}
	return count
}

func (j *job) countOpenDoubts() int { return j.countDoubts(func(facts.Doubt) bool { return true }) }

func (j *job) countDependencies() int {
	return j.countDoubts(func(d facts.Doubt) bool { return d.Kind == facts.Dependency })
}

func (j *job) hasOpenDoubts() bool { return j.countOpenDoubts() > 0 }

// isSettled reports whether the facts leave nothing open in the checked code.
func (j *job) isSettled() bool {
	return !j.account.Partial && j.countOpenDoubts() == j.countDependencies()
}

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
	ranks := map[*job]rank{}
	for _, j := range waiting {
		ranks[j] = p.rankOf(j)
	}
	slices.SortStableFunc(waiting, func(a, b *job) int {
		return cmp.Or(a.level-b.level, cmp.Compare(ranks[a], ranks[b]), a.countOpenDoubts()-b.countOpenDoubts())
	})
	left := p.pool
	for _, j := range waiting {
		effort := p.effortAt(j.level + 1)
		switch {
		case !j.pooled:
		case !p.affords(ranks[j], j.level+1, left-effort), len(chosen) > 0 && chosen[len(chosen)-1].level <= j.level:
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

// rank says how likely more effort is to decide a job.
type rank int

const (
	provable  rank = iota // all its open issues are its own to settle, or have been settled
	promising             // it leads the work on some site of the checked code
	searched              // it leads but is held back elsewhere, so only a bug can decide it
	settled               // nothing is open in the checked code
	following
)

func (p *plan) rankOf(j *job) rank {
	isHeldBack := j.blocked || j.countDependencies() > fewDependencies
	leadsAtSite := slices.ContainsFunc(j.account.Doubts, func(d facts.Doubt) bool { return p.leaders[d.Issue] == j && d.Site != nil })
	switch {
	case j.survey == nil:
		return following
	case !isHeldBack && j.isSettled() && p.isThrifty:
		return settled
	case !isHeldBack && !p.waitsOnOthers(j):
		return provable
	case leadsAtSite && (!isHeldBack || !p.isThrifty):
		return promising
	case leadsAtSite:
		return searched
	}
	return following
}

// affords reports whether a job of some rank may go to a level, if that leaves so much of the pool.
func (p *plan) affords(r rank, level int, left smt.Effort) bool {
	switch {
	case level == lastLevel:
		return r <= promising && left >= p.forLooks
	case r > promising && p.isThrifty:
		return left >= p.reserve
	}
	return left >= 0
}

// charge takes from the pool what some jobs have spent beyond a first look.
func (p *plan) charge(jobs []*job) {
	for _, j := range jobs {
		if j.pooled && j.level > 0 {
			p.pool -= min(j.spent[j.level], p.effortAt(j.level))
		}
	}
}
