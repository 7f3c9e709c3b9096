package term

// FindModel tries every combination of values for apps, which must be all the
// symbols' applications in the conjuncts and be independent of each other.
// terms lists the other subterms too, arguments first. It returns nil if none satisfies them.
func FindModel(conjuncts, terms, apps []Term, ranges []Range) *Model {
	scratch := NewModel()
	steps := make([]uint64, len(apps))
	for {
		for _, t := range terms {
			scratch.forget(t)
		}
		for i, app := range apps {
			page, at := scratch.pageOf(app.n), app.ID()%evaluatedPerPage
			page.known[at], page.value[at] = true, (ranges[i].Lo+steps[i])&app.Sort().Mask()
		}
		if scratch.Holds(conjuncts...) {
			found := NewModel()
			for _, app := range apps {
				found.Set(app, scratch.Eval(app))
			}
			return found
		}
		i := 0
		for ; i < len(steps) && steps[i] == ranges[i].Span; i++ {
			steps[i] = 0
		}
		if i == len(steps) {
			return nil
		}
		steps[i]++
	}
}
