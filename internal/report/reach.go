package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"cosym/internal/schedule"
	"cosym/internal/verdict"
)

var answerColours = map[schedule.Reachability]colour{schedule.Reached: green, schedule.Unreachable: cyan, schedule.Undecided: yellow}

// Reach prints the answer for the line at a place.
func (t Text) Reach(at string, r schedule.Reaching) error {
	var out strings.Builder
	switch fmt.Fprintf(&out, "%s %s", t.paint(bold, at+":"), t.paint(answerColours[r.Answer], string(r.Answer))); {
	case r.Answer == schedule.Reached:
		fmt.Fprintf(&out, "\n%s%s", t.inputLine(r.Input), viaLine(r.Input))
	case r.Answer == schedule.Unreachable && len(r.Proved) == 0:
		out.WriteString(": no exported function leads to it\n")
	case r.Answer == schedule.Unreachable:
		fmt.Fprintf(&out, ": proved for the %s that may lead to it\n", plural(len(r.Proved), "function"))
		for _, assumed := range r.Assumes {
			fmt.Fprintf(&out, "    assuming that %s\n", assumed)
		}
	default:
		out.WriteByte('\n')
		for _, reason := range reasons(t.Dir, r) {
			fmt.Fprintf(&out, "    %s\n", reason)
		}
		var causes []verdict.Cause
		for _, open := range r.Open {
			if open.Cause != "" && !slices.Contains(causes, open.Cause) {
				causes = append(causes, open.Cause)
				out.WriteString(t.hint(open.Cause))
			}
		}
	}
	_, err := io.WriteString(t.Out, out.String())
	return err
}

func reasons(dir string, r schedule.Reaching) []string {
	reasons := []string{}
	if r.Obstacle != "" {
		reasons = append(reasons, r.Obstacle)
	}
	// To the engine the line is a failure, but not to the user.
	plain := strings.NewReplacer("the fatal failure at ", "the way to ", "no failure within", "not reached within", "no other failure within", "no other way within")
	for _, open := range r.Open {
		reasons = append(reasons, fmt.Sprintf("%s: %s: %s", Place(dir, open.Position), open.Short, plain.Replace(oneLine(open.Reason))))
	}
	return reasons
}

type jsonReaching struct {
	Line     string                `json:"line"`
	Verdict  schedule.Reachability `json:"verdict"`
	Function string                `json:"function,omitempty"`
	Call     string                `json:"call,omitempty"`
	Via      []jsonStep            `json:"via,omitempty"`
	Proved   []string              `json:"proved"`
	Assumes  []verdict.Assumption  `json:"assumes"`
	Reasons  []string              `json:"reasons"`
}

// Reach prints the answer for the line at a place.
func (j JSON) Reach(at string, r schedule.Reaching) error {
	answer := jsonReaching{
		Line: at, Verdict: r.Answer, Function: r.Function, Call: r.Input.Call,
		Proved: append([]string{}, r.Proved...), Assumes: append([]verdict.Assumption{}, r.Assumes...), Reasons: reasons(j.Dir, r),
	}
	for _, step := range r.Input.Via {
		step.Position.Column = 0 // the mark has moved what follows it
		answer.Via = append(answer.Via, jsonStep{step.Function, strings.TrimSuffix(Place(j.Dir, step.Position), ":0")})
	}
	return encode(j.Out, answer)
}
