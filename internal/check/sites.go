package check

import (
	"cmp"
	"slices"

	"cosym/internal/cache"
	"cosym/internal/ir"
)

// Status is what is known of a site.
type Status string

// The statuses.
const (
	SiteProved  Status = "proved"
	SiteFailing Status = "failing"
	SiteOpen    Status = "open"
)

// Site is a place that can fail. Its Status holds for calls of one entry point, and says nothing of other ways there.
type Site struct {
	Kind     ir.Failure
	Position ir.Position
	Status   Status
}

// statuses has the sites that a result counts.
type statuses map[*ir.Site]Status

func (a *analysis) statuses() statuses {
	all, usual := statuses{}, SiteProved
	if a.cover == nil || a.cover.bounded() {
		usual = SiteOpen
	}
	for _, site := range a.Func.Body().Sites() {
		all[site] = usual
	}
	for site, in := range a.visited {
		if !in.Hidden && in.Unit == a.Func.Unit {
			all[site] = usual
		}
	}
	for _, f := range a.findings {
		all[f.site] = usual
	}
	if a.cover != nil {
		for _, t := range a.cover.open {
			all[t.site] = SiteOpen
		}
	}
	for _, f := range a.findings {
		if f.replayed() {
			all[f.site] = SiteFailing
		}
	}
	return all
}

func (all statuses) count() (count Sites) {
	for _, status := range all {
		switch status {
		case SiteProved:
			count.Proved++
		case SiteFailing:
			count.Failing++
		default:
			count.Open++
		}
	}
	return count
}

// list leaves out the sites of models, which have no place.
func (all statuses) list() (sites []Site) {
	for site, status := range all {
		if site.Position.Line > 0 {
			sites = append(sites, Site{site.Failure, site.Position, status})
		}
	}
	slices.SortFunc(sites, func(a, b Site) int {
		p, q := a.Position, b.Position
		return cmp.Or(cmp.Compare(p.File, q.File), p.Line-q.Line, p.Column-q.Column, cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Status, b.Status))
	})
	return sites
}

// storedStatuses gives sites by their places in a trace, so that they follow the code as it moves.
type storedStatuses map[Status][]int

func (all statuses) store(trace *cache.Trace) storedStatuses {
	stored := storedStatuses{}
	for i, site := range cache.Sites.All(trace) {
		if status, counted := all[site]; counted {
			stored[status] = append(stored[status], i)
		}
	}
	return stored
}

func (stored storedStatuses) in(trace *cache.Trace) statuses {
	all, sites := statuses{}, cache.Sites.All(trace)
	for status, indices := range stored {
		for _, i := range indices {
			all[sites[i]] = status
		}
	}
	return all
}
