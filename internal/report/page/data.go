package page

import (
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"cosym/internal/explain"
	"cosym/internal/ir"
	"cosym/internal/report"
	"cosym/internal/verdict"
)

// The most that a page holds of source, and of each of walks and the other views. What comes later is left out.
const maxSourceBytes, maxViewBytes = 24 << 20, 8 << 20

// data is what the script reads, under these names.
type data struct {
	Version, Summary string
	Problems         []string `json:",omitempty"`
	Incomplete       bool
	Files            []file
	Functions        []function
}

type file struct {
	Name  string
	Lines []string `json:",omitempty"`
	// Binary says that a line is one more than an offset.
	Binary bool `json:",omitempty"`
}

// place is an index of Files, a line, and how many UTF-16 units of that come before it.
type place [3]int

type function struct {
	Name, Short, Unit string
	At                place
	Verdict           verdict.Verdict
	Reason, Advice    string               `json:",omitempty"`
	Assumes           []verdict.Assumption `json:",omitempty"`
	Counts            [3]int               // of the sites that are proved, failing and open
	Sites             []site               `json:",omitempty"`
	Findings          []finding            `json:",omitempty"`
	Flow              json.RawMessage      `json:",omitempty"`
	Tree              json.RawMessage      `json:",omitempty"`
	Invariants        json.RawMessage      `json:",omitempty"`
}

type site struct {
	At     place
	Kind   ir.Failure
	Status verdict.Status
}

type finding struct {
	Verdict                   verdict.Verdict // that it would give on its own
	Message, Status           string
	At                        place
	Call, Note, Condition     string `json:",omitempty"`
	Suppressed, Justification string `json:",omitempty"`
	Via                       []stop
	Walk                      json.RawMessage `json:",omitempty"`
}

type stop struct {
	Function      string
	At            place
	Depth, Number int
	Variables     [][2]string `json:",omitempty"`
}

type block struct {
	Lines   []place `json:",omitempty"`
	Next    []int   `json:",omitempty"`
	Handler int     `json:",omitempty"`
	End     string  `json:",omitempty"`
}

type tree struct {
	Caption string
	Root    *report.Node
}

type invariants struct {
	Enough bool
	Places []facts
}

type facts struct {
	At    place
	Facts []string
}

// collector numbers the files as it meets them.
type collector struct {
	data
	dir                              string
	sources                          report.Sources
	files                            map[string]int
	sourceRoom, walkRoom, figureRoom int
}

func title(run report.Run) string { return filepath.Base(run.Dir) }

func collect(run report.Run, illustrations []explain.Illustration) data {
	c := &collector{
		data: data{run.Version, run.Totals.String(), run.Problems, run.Incomplete, []file{}, make([]function, len(run.Results))},
		dir:  run.Dir, sources: report.Sources{}, files: map[string]int{}, sourceRoom: maxSourceBytes, walkRoom: maxViewBytes, figureRoom: maxViewBytes,
	}
	if illustrations == nil {
		illustrations = make([]explain.Illustration, len(run.Results))
	}
	for _, verdict := range explain.Urgency {
		for i, r := range run.Results {
			if r.Verdict == verdict {
				c.Functions[i] = c.function(r, illustrations[i])
			}
		}
	}
	slices.SortStableFunc(c.Functions, func(a, b function) int {
		return cmp.Or(cmp.Compare(a.Unit, b.Unit), cmp.Compare(c.Files[a.At[0]].Name, c.Files[b.At[0]].Name), a.At[1]-b.At[1])
	})
	return c.data
}

func (c *collector) place(at ir.Position) place {
	index, known := c.files[at.File]
	if !known {
		f := file{Name: report.Path(c.dir, at.File), Binary: at.Column == ir.InBinary}
		if !f.Binary && c.sourceRoom > 0 {
			f.Lines = c.sources.Lines(at.File)
		}
		for _, line := range f.Lines {
			c.sourceRoom -= len(line)
		}
		index, c.files[at.File], c.Files = len(c.Files), len(c.Files), append(c.Files, f)
	}
	before, _, _ := c.sources.Split(at)
	return place{index, at.Line, report.CodeUnits(before)}
}

// unitOf is what the full name has beyond the short one, as m/wire in (*m/wire.Ring).At.
func unitOf(r verdict.Result) string {
	unit, _ := strings.CutSuffix(strings.TrimLeft(r.Function, "(*"), strings.TrimLeft(r.Short, "(*"))
	return cmp.Or(strings.TrimSuffix(unit, "."), filepath.Base(r.Position.File))
}

func (c *collector) function(r verdict.Result, shown explain.Illustration) function {
	f := function{
		Name: r.Function, Short: r.Short, Unit: unitOf(r), At: c.place(r.Position), Verdict: r.Verdict, Reason: r.Reason, Advice: r.Cause.Advice(),
		Assumes: r.Assumes, Counts: [3]int{r.Sites.Proved, r.Sites.Failing, r.Sites.Open},
	}
	for _, s := range r.SiteList {
		f.Sites = append(f.Sites, site{c.place(s.Position), s.Kind, s.Status})
	}
	for i, found := range r.Findings {
		if f.Findings = append(f.Findings, c.finding(r, found)); shown.Walks != nil && shown.Walks[i] != nil {
			f.Findings[i].Walk = fit(&c.walkRoom, c.walk(shown.Walks[i]))
		}
	}
	if shown.Flow != nil {
		f.Flow = fit(&c.figureRoom, c.flow(shown.Flow))
	}
	if shown.Invariants != nil {
		inferred := invariants{shown.Invariants.Enough, []facts{}}
		for _, p := range shown.Invariants.Places {
			inferred.Places = append(inferred.Places, facts{c.place(p.Position), p.Facts})
		}
		f.Invariants = fit(&c.figureRoom, inferred)
	}
	if shown.Tree != nil {
		view := c.sources.Tree(shown.Tree)
		f.Tree = fit(&c.figureRoom, tree{view.Caption, view.Root})
	}
	return f
}

func (c *collector) finding(r verdict.Result, f verdict.Finding) finding {
	shown := finding{
		Verdict: verdict.Unknown, Message: f.Message, Status: report.Status(f), At: c.place(f.Position),
		Call: f.Call, Note: f.Note, Suppressed: f.Suppressed, Justification: f.Justification,
	}
	if f.IsBug() {
		shown.Verdict = verdict.Bug
	} else if f.IsCondition() {
		shown.Verdict, shown.Condition = verdict.Conditional, report.Condition(r, f)
	}
	for i, step := range f.Via {
		shown.Via = append(shown.Via, stop{Function: step.Function, At: c.place(step.Position), Depth: i, Number: i + 1})
	}
	return shown
}

func (c *collector) walk(walk explain.Walk) (stops []stop) {
	for _, s := range walk {
		shown := stop{Function: s.Function, At: c.place(s.Position), Depth: s.Depth, Number: s.Number}
		for _, v := range s.Variables {
			shown.Variables = append(shown.Variables, [2]string{v.Name, report.Clip(v.Value, maxValue)})
		}
		stops = append(stops, shown)
	}
	return stops
}

const maxValue = 600

func (c *collector) flow(flow explain.Flow) (blocks []block) {
	for _, b := range flow {
		shown := block{Next: b.Next, Handler: b.Handler, End: b.End}
		for _, at := range b.Lines {
			shown.Lines = append(shown.Lines, c.place(at))
		}
		blocks = append(blocks, shown)
	}
	return blocks
}

// fit encodes a view if there is room for it.
func fit[View []stop | []block | tree | invariants](room *int, view View) json.RawMessage {
	encoded, err := json.Marshal(view)
	if err != nil || len(encoded) > *room {
		return nil
	}
	*room -= len(encoded)
	return encoded
}
