package verdict

import (
	"cmp"
	"slices"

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

// Statuses has the sites that a result counts.
type Statuses map[*ir.Site]Status

// Count adds up the sites by status.
func (all Statuses) Count() (count Sites) {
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

// List leaves out the sites of models, which have no place.
func (all Statuses) List() (sites []Site) {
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
