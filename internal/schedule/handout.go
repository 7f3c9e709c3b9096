package schedule

import (
	"fmt"
	"slices"

	"cosym/internal/facts"
	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// A run of a function does not get to the code that it hands out. That is proved by the facts, or by a sequel.

// handing is the worst way in which code that may fail outlives a call, and names some of that code.
func (j *job) handing() (worst ir.Handing, what string) {
	if j.survey == nil {
		if j.HandsOut == nil {
			return ir.Kept, ""
		}
		return j.HandsOut()
	} else if j.account.Partial {
		return j.account.Handing, "code"
	}
	for _, d := range j.account.Doubts {
		if d.Handing > worst {
			worst, what = d.Handing, d.Func.Short()
		}
	}
	return worst, what
}

func (j *job) handsOut() bool {
	handing, _ := j.handing()
	return handing != ir.Kept
}

// covers reports whether the tactics' proof speaks for code that leaves in some way.
func covers(r *verdict.Result, handing ir.Handing) bool {
	return handing == ir.Kept || handing == ir.Returned && r.Followed
}

// withhold takes back a proof that does not cover what the function hands out.
func (j *job) withhold(r *verdict.Result, left []facts.Doubt) {
	if r.Verdict != verdict.Proved && r.Verdict != verdict.Conditional {
		return
	}
	handing, what := j.handing()
	if covers(r, handing) {
		return
	}
	r.Verdict, r.Cause, r.Reason = verdict.Unknown, verdict.Inherited, "it hands out "+what+", which is not proved"
	r.WaitsOn = []verdict.Obstacle{{What: what + ", which is handed out,", Position: j.Position}}
	handed := slices.DeleteFunc(slices.Clone(left), func(d facts.Doubt) bool { return covers(r, d.Handing) })
	if j.survey != nil {
		j.overrule(r, handed)
	}
	if r.Verdict != verdict.Unknown {
		r.WaitsOn = nil
		return
	}
	r.Assumes, r.Certificates = nil, nil
	if r.Cause != verdict.Inherited {
		r.WaitsOn = nil
	} else if j.survey != nil && !j.account.Partial {
		first := r.WaitsOn[0]
		r.Reason = fmt.Sprintf("%s at %s, in code that it hands out, is open", first.What, first.Position.Short())
	}
}
