package report

import (
	"encoding/json"
	"io"
	"math"

	"cosym/internal/ir"
	"cosym/internal/verdict"
)

// JSON prints one object for each function, one on a line.
type JSON struct {
	Out io.Writer
	Dir string
}

type jsonResult struct {
	Function     string               `json:"function"`
	Verdict      verdict.Verdict      `json:"verdict"`
	Reason       string               `json:"reason"`
	Cause        verdict.Cause        `json:"cause,omitempty"`
	Blocker      string               `json:"unmodelled,omitempty"`
	WaitsOn      []jsonObstacle       `json:"waits_on,omitempty"`
	Advice       string               `json:"advice,omitempty"`
	Position     string               `json:"position"`
	Seconds      float64              `json:"seconds"`
	SolverCalls  int                  `json:"solver_calls"`
	Checks       int                  `json:"path_checks,omitempty"`
	BuildSeconds float64              `json:"build_seconds,omitempty"`
	Cached       bool                 `json:"cached"`
	Sites        jsonSites            `json:"sites"`
	Assumes      []verdict.Assumption `json:"assumes"`
	Findings     []jsonFinding        `json:"findings"`
}

type jsonObstacle struct {
	What       string `json:"what"`
	Position   string `json:"position"`
	Unmodelled bool   `json:"unmodelled,omitempty"`
}

type jsonSites struct {
	Proved  int `json:"proved"`
	Failing int `json:"failing"`
	Open    int `json:"open"`
}

type jsonFinding struct {
	Kind         ir.Failure `json:"kind"`
	Position     string     `json:"position"`
	Message      string     `json:"message"`
	Call         string     `json:"call"`
	Confirmed    bool       `json:"confirmed"`
	NotRun       bool       `json:"not_run,omitempty"`
	Suppressed   string     `json:"suppressed,omitempty"`
	Root         string     `json:"root,omitempty"`
	Note         string     `json:"note,omitempty"`
	Precondition string     `json:"precondition,omitempty"`
	Via          []jsonStep `json:"via"`
}

type jsonStep struct {
	Function string `json:"function"`
	Position string `json:"position"`
}

// Write implements Writer.
func (j JSON) Write(r verdict.Result) error {
	result := jsonResult{
		Function: r.Function, Verdict: r.Verdict, Reason: r.Reason, Cause: r.Cause, Advice: r.Cause.Advice(), Position: Place(j.Dir, r.Position),
		Seconds: math.Round(r.Seconds*1e6) / 1e6, SolverCalls: r.SolverCalls,
		Checks: r.Checks, BuildSeconds: math.Round(r.BuildSeconds*1e6) / 1e6, Cached: r.Cached, Sites: jsonSites(r.Sites),
		Assumes: append([]verdict.Assumption{}, r.Assumes...), Findings: []jsonFinding{},
	}
	if r.Cause == verdict.Unmodelled {
		result.Blocker = r.Blocker
	}
	for _, o := range r.WaitsOn {
		result.WaitsOn = append(result.WaitsOn, jsonObstacle{o.What, Place(j.Dir, o.Position), o.Unmodelled})
	}
	for _, f := range r.Findings {
		finding := jsonFinding{
			Kind: f.Kind, Position: Place(j.Dir, f.Position), Message: f.Message, Call: f.Call,
			Confirmed: f.Confirmed, NotRun: f.NotRun, Suppressed: f.Suppressed, Note: f.Note, Precondition: f.Precondition,
		}
		if f.Root.Line > 0 {
			finding.Root = Place(j.Dir, f.Root)
		}
		for _, step := range f.Via {
			finding.Via = append(finding.Via, jsonStep{step.Function, Place(j.Dir, step.Position)})
		}
		result.Findings = append(result.Findings, finding)
	}
	return encode(j.Out, result)
}

// Close implements Writer.
func (JSON) Close(Totals) error { return nil }

func encode[T jsonResult | jsonReaching](out io.Writer, object T) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(object)
}
