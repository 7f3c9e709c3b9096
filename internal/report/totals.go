package report

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// Totals sums up a run.
type Totals struct {
	Verdicts map[verdict.Verdict]int
	// Sites counts each site once, by the worst that any result says of it.
	Sites verdict.Sites
	// OnDependencies counts the unknown functions in which nothing but a dependency is open.
	OnDependencies int
	// WithoutSites counts the proved functions that have no place at which to fail.
	WithoutSites int
	Elapsed      time.Duration

	assumed    assumed
	omissions  verdict.Omissions
	causes     []*cause // of the bugs that are not suppressed, in order
	statuses   map[siteKey]verdict.Status
	waiting    map[verdict.Obstacle][]string // the functions that have inherited each
	byKey      map[causeKey]*cause
	suppressed map[causeKey]bool
	blockers   map[string]int // how many verdicts each unmodelled thing has cost
}

// causeKey tells root causes apart. Two callers that misuse a library in the same way have a fault each.
type causeKey struct {
	kind     ir.Failure
	at, root ir.Position
}

type cause struct {
	key     causeKey
	entries []entryName
}

type entryName struct{ full, short string }

func keyOf(f verdict.Finding) causeKey { return causeKey{f.Kind, f.Position, f.Root} }

func (t *Totals) causeOf(f verdict.Finding) *cause {
	key := keyOf(f)
	if t.byKey[key] == nil {
		t.byKey[key] = &cause{key: key}
		t.causes = append(t.causes, t.byKey[key])
	}
	return t.byKey[key]
}

// Add counts a result.
func (t *Totals) Add(r verdict.Result) {
	if t.Verdicts == nil {
		t.Verdicts, t.byKey, t.suppressed, t.blockers = map[verdict.Verdict]int{}, map[causeKey]*cause{}, map[causeKey]bool{}, map[string]int{}
	}
	if t.waiting == nil {
		t.waiting = map[verdict.Obstacle][]string{}
	}
	t.Verdicts[r.Verdict]++
	t.omissions.Add(r)
	t.assumed.add(r)
	t.AddSites(r.SiteList)
	if r.Verdict == verdict.Proved && r.Sites == (verdict.Sites{}) {
		t.WithoutSites++
	}
	if r.Cause == verdict.Dependency {
		t.OnDependencies++
	}
	if r.Cause == verdict.Inherited {
		t.waiting[r.WaitsOn[0]] = append(t.waiting[r.WaitsOn[0]], r.Short)
	}
	if r.Cause == verdict.Unmodelled && r.Blocker != "" {
		t.blockers[r.Blocker]++
	}
	for _, f := range r.Findings {
		if f.Suppressed != "" {
			t.suppressed[keyOf(f)] = true
		} else if f.IsBug() {
			c := t.causeOf(f)
			c.entries = slices.Compact(append(c.entries, entryName{r.Function, r.Short}))
		}
	}
}

type siteKey struct {
	kind ir.Failure
	at   ir.Position
}

// severity orders the statuses of a site.
var severity = []verdict.Status{"", verdict.SiteProved, verdict.SiteOpen, verdict.SiteFailing}

// AddSites counts the sites that are new, and brings the others up to date.
func (t *Totals) AddSites(sites []verdict.Site) {
	if t.statuses == nil {
		t.statuses = map[siteKey]verdict.Status{}
	}
	counts := map[verdict.Status]*int{"": new(int), verdict.SiteProved: &t.Sites.Proved, verdict.SiteOpen: &t.Sites.Open, verdict.SiteFailing: &t.Sites.Failing}
	for _, site := range sites {
		key := siteKey{site.Kind, site.Position}
		if old := t.statuses[key]; slices.Index(severity, site.Status) > slices.Index(severity, old) {
			t.statuses[key] = site.Status
			*counts[old]--
			*counts[site.Status]++
		}
	}
}

// Functions is the number of results.
func (t Totals) Functions() (count int) {
	for _, n := range t.Verdicts {
		count += n
	}
	return count
}

// String is the last line of the text.
func (t Totals) String() string { return Text{}.sum(t) }

// NewBugs is the number of root causes that are not suppressed.
func (t Totals) NewBugs() int { return len(t.causes) }

// mostNamed bounds the lists of a summary.
const mostNamed = 5

func shortList(items []string) string {
	if len(items) > mostNamed {
		return fmt.Sprintf("%s and %d more", strings.Join(items[:mostNamed], ", "), len(items)-mostNamed)
	}
	return strings.Join(items, ", ")
}

// otherWays names the entry points whose bugs were not printed, since an earlier one has the same cause.
func (t Text) otherWays(totals Totals) (lines string) {
	for _, c := range totals.causes {
		var names []string
		for _, entry := range c.entries[1:] {
			names = append(names, entry.short)
		}
		if names != nil {
			lines += fmt.Sprintf("%s: note: this bug is also reached from %s\n", Place(t.Dir, c.key.at), shortList(names))
		}
	}
	return lines
}

// openSites names each site that functions have inherited, those that hold back the most first.
func (t Text) openSites(totals Totals) string {
	var lines strings.Builder
	for _, o := range slices.SortedFunc(maps.Keys(totals.waiting), func(a, b verdict.Obstacle) int {
		return cmp.Or(len(totals.waiting[b])-len(totals.waiting[a]), strings.Compare(fmt.Sprint(a), fmt.Sprint(b)))
	}) {
		waiting := totals.waiting[o]
		fmt.Fprintf(&lines, "%s %s is open, which holds back %s\n", t.heading(o.Position, verdict.Unknown), oneLine(o.What), shortList(waiting))
	}
	if lines.Len() > 0 {
		lines.WriteString(t.hint(verdict.Inherited))
	}
	return lines.String()
}

func (t Totals) blocked() string {
	if len(t.blockers) == 0 {
		return ""
	}
	worst := slices.SortedFunc(maps.Keys(t.blockers), func(a, b string) int { return cmp.Or(t.blockers[b]-t.blockers[a], strings.Compare(a, b)) })
	for i, what := range worst {
		worst[i] = fmt.Sprintf("%s (%d)", oneLine(strings.TrimSuffix(strings.TrimPrefix(what, "a call of "), ",")), t.blockers[what])
	}
	return "not modelled, with the verdicts that each blocked: " + shortList(worst) + "\n"
}

func (t Totals) suppressions() string {
	if len(t.suppressed) == 0 {
		return ""
	}
	return plural(len(t.suppressed), "finding") + " suppressed\n"
}
