package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"cosym/internal/ir"
	"cosym/internal/verdict"
)

const (
	sourceRoot = "%SRCROOT%"
	// maxFlows bounds the ways to one root cause that are listed.
	maxFlows = 10
)

// sarifLog collects one result for each root cause.
type sarifLog struct {
	run           *sarif.Run
	root          string
	sources       Sources
	byFingerprint map[string]*sarif.Result
}

// SARIF writes a run as a log of version 2.1.0.
func SARIF(out io.Writer, run Run) error {
	l := sarifLog{sarif.NewRun().WithColumnKind("utf16CodeUnits"), repositoryRoot(run.Dir), Sources{}, map[string]*sarif.Result{}}
	l.run.Tool = sarif.NewTool().WithDriver(sarif.NewToolComponent().WithName("cosym").WithVersion(run.Version))
	l.run.OriginalUriBaseIds = map[string]sarif.ArtifactLocation{sourceRoot: *sarif.NewArtifactLocation().WithURI(strings.TrimSuffix(fileURI(l.root), "/") + "/")}
	invocation := sarif.NewInvocation().WithExecutionSuccessful(!run.Incomplete)
	if len(run.Problems) > 0 {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel(sarif.LevelError).WithMessage(message(strings.Join(run.Problems, "\n"))))
	}
	// A cause counts as suppressed only if every way to it is.
	for _, suppressed := range []bool{false, true} {
		for _, r := range run.Results {
			for _, f := range r.Findings {
				if (f.Suppressed != "") == suppressed {
					l.addFinding(r, f)
				}
			}
		}
	}
	for _, r := range run.Results {
		if r.Verdict != verdict.Unknown {
			continue
		}
		text := fmt.Sprintf("%s is not decided: %s. To go on: %s.", r.Short, oneLine(r.Reason), r.Cause.Advice())
		if run.RequireProof {
			l.add(unknownRule, hashed(r.Function), r.Position, text)
		} else {
			invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel(sarif.LevelNote).WithMessage(message(text)).AddLocation(l.location(r.Position)))
		}
	}
	l.noteAssumptions(invocation, run)
	return sarif.NewReport().AddRun(l.run.AddInvocation(invocation)).PrettyWrite(out)
}

// noteAssumptions gives the lines of the text as notifications, and all the assumptions of each function as a property of the run.
func (l sarifLog) noteAssumptions(invocation *sarif.Invocation, run Run) {
	note := func(text string) *sarif.Notification {
		return sarif.NewNotification().WithLevel(sarif.LevelNote).WithMessage(message(text))
	}
	var all assumed
	byFunction := map[string][]verdict.Assumption{}
	for _, r := range run.Results {
		all.add(r)
		if len(r.Assumes) > 0 {
			byFunction[r.Function] = r.Assumes
		}
		if text := given(r); text != "" {
			invocation.AddToolExecutionNotification(note(text).AddLocation(l.location(r.Position)))
		}
	}
	if text := all.String(); text != "" {
		invocation.AddToolExecutionNotification(note(strings.TrimSpace(text)))
	}
	if len(byFunction) > 0 {
		l.run.WithProperties(sarif.NewPropertyBag().Add("assumes", byFunction))
	}
}

// rule is a kind of result.
type rule struct{ id, title, help, level string }

var unknownRule = rule{"unknown", "Function not proved", "cosym has neither a proof for this function nor an input that crashes it. The message says why, and what can be done.", sarif.LevelWarning}

func hashed(text string) string { return fmt.Sprintf("%016x", ir.Hash([]byte(text))) }

// describe gives a finding its rule, and says what it means for a function.
func describe(r verdict.Result, f verdict.Finding) (rule, string) {
	kind, input := string(f.Kind), fmt.Sprintf("\nInput: %s (%s)", f.Call, Status(f))
	if f.Call == "" {
		input = ""
	}
	switch {
	case f.IsBug():
		return rule{"bug/" + kind, "Crash: " + kind, "The input in the message makes the function fail here. Handle the case, or accept it with //cosym:ignore REASON or a baseline.", sarif.LevelError},
			oneLine(f.Message) + input
	case f.IsCondition():
		return rule{"conditional/" + kind, "Crash if misused: " + kind, "The function fails only if its caller breaks the precondition in the message. Callers that can are reported themselves.", sarif.LevelNote},
			Condition(r, f) + input
	}
	return rule{"unconfirmed/" + kind, "Possible crash: " + kind, "cosym found a way to fail here, but could not run an input that shows it. The message says why.", sarif.LevelWarning},
		oneLine(f.Message+", but "+f.Note) + input
}

func (l sarifLog) addFinding(r verdict.Result, f verdict.Finding) {
	rule, text := describe(r, f)
	at, fingerprint := f.Root, f.Fingerprint
	if f.IsCondition() {
		at, fingerprint = f.Via[0].Position, hashed(r.Function+" "+fingerprint)
	}
	result, known := l.byFingerprint[rule.id+fingerprint]
	if !known {
		result = l.add(rule, fingerprint, at, text)
		if l.byFingerprint[rule.id+fingerprint] = result; f.Justification != "" {
			result.AddSuppression(sarif.NewSuppression().WithKind("inSource").WithJustification(f.Justification))
		} else if f.Suppressed != "" {
			result.AddSuppression(sarif.NewSuppression().WithKind("external").WithJustification("it is in the baseline"))
		}
	}
	if len(result.CodeFlows) == maxFlows || f.Suppressed != "" && len(result.Suppressions) == 0 {
		return
	}
	thread := sarif.NewThreadFlow()
	for i, step := range f.Via {
		text := step.Function + ": " + oneLine(f.Message)
		if i+1 < len(f.Via) {
			text = step.Function + " calls " + f.Via[i+1].Function
		}
		thread.AddLocation(sarif.NewThreadFlowLocation().WithNestingLevel(i).WithLocation(l.location(step.Position).WithMessage(message(text))))
	}
	result.AddCodeFlow(sarif.NewCodeFlow().WithMessage(message(cmp.Or(f.Call, r.Short))).AddThreadFlow(thread))
}

func (l sarifLog) add(r rule, fingerprint string, at ir.Position, text string) *sarif.Result {
	driver := l.run.Tool.Driver
	index := slices.IndexFunc(driver.Rules, func(known *sarif.ReportingDescriptor) bool { return *known.ID == r.id })
	if index < 0 {
		plain := func(text string) *sarif.MultiformatMessageString {
			return sarif.NewMultiformatMessageString().WithText(text)
		}
		index, driver.Rules = len(driver.Rules), append(driver.Rules, sarif.NewReportingDescriptor().WithID(r.id).WithShortDescription(plain(r.title)).
			WithFullDescription(plain(r.help)).WithHelp(plain(r.help)).WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(r.level)))
	}
	result := sarif.NewResult().WithRuleID(r.id).WithRuleIndex(index).WithLevel(r.level).WithMessage(message(text)).AddLocation(l.location(at))
	// GitHub reads only the second.
	result.PartialFingerprints = map[string]string{"cosym/v1": fingerprint, "primaryLocationLineHash": fingerprint + ":1"}
	l.run.Results = append(l.run.Results, result)
	return result
}

func (l sarifLog) location(at ir.Position) *sarif.Location {
	if at.File == "" {
		return sarif.NewLocation()
	}
	location := sarif.NewLocation()
	if cut := strings.LastIndex(at.File, "!"); cut >= 0 && at.Column == ir.InBinary { // the assembly, and the method in it
		location.AddLogicalLocation(sarif.NewLogicalLocation().WithFullyQualifiedName(at.String()[cut+1:]))
		at.File = at.File[:cut]
	}
	path, _ := filepath.Abs(at.File)
	artifact := sarif.NewArtifactLocation().WithURI(fileURI(path))
	if relative, below := relativeTo(l.root, path); below {
		artifact.WithURI((&url.URL{Path: relative}).String()).WithURIBaseID(sourceRoot)
	}
	place := sarif.NewPhysicalLocation().WithArtifactLocation(artifact)
	if at.Line > 0 && at.Column != ir.InBinary {
		place.Region = sarif.NewRegion().WithStartLine(at.Line)
		if before, _, ok := l.sources.Split(at); ok {
			place.Region.WithStartColumn(CodeUnits(before) + 1)
		}
	}
	return location.WithPhysicalLocation(place)
}

var (
	// SARIF reads {0} as a placeholder, and [text](place) as a link.
	placeholderEscapes = strings.NewReplacer("{", "{{", "}", "}}")
	linkEscapes        = strings.NewReplacer("[", `\[`, "]", `\]`)
)

func message(text string) *sarif.Message {
	if strings.Contains(text, "](") {
		text = linkEscapes.Replace(text)
	}
	return sarif.NewMessage().WithText(placeholderEscapes.Replace(text))
}

func fileURI(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

// repositoryRoot is what GitHub's paths are relative to. Outside a repository it is dir.
func repositoryRoot(dir string) string {
	for root := dir; ; root = filepath.Dir(root) {
		if _, err := os.Stat(filepath.Join(root, ".git")); err == nil {
			return root
		} else if root == filepath.Dir(root) {
			return dir
		}
	}
}
