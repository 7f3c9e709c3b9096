// Package analyzer runs cosym as a pass of go vet, golangci-lint, or any other driver of golang.org/x/tools/go/analysis.
//
//	go vet -vettool=$(which cosym) ./...
//
// A driver gives a pass only the types of a package's imports, and cosym needs their code, so it loads the package again.
package analyzer

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/tools/go/analysis"

	"cosym"
	"cosym/internal/lang/golang"
)

// Analyzer has the default settings, which its flags change.
var Analyzer = New(Settings{})

// Settings are as the flags of cosym check with the same names.
type Settings struct {
	Strict    bool   `json:"strict"`
	NoConfirm bool   `json:"no-confirm"`
	TrustInit bool   `json:"trust-init"`
	Timeout   string `json:"timeout"`
	Baseline  string `json:"baseline"`
	// BuildTags are needed where the driver has some, since it does not tell them.
	BuildTags string `json:"build-tags"`
	// RequireProof also reports the functions that are not proved.
	RequireProof bool `json:"require-proof"`
}

// New makes an analyzer that reports each bug, with its input.
func New(s Settings) *analysis.Analyzer {
	a := &analysis.Analyzer{
		Name: "cosym",
		Doc:  "report inputs that crash exported functions\n\nEach input has been run, and has crashed the function at the place shown.",
		Run:  func(pass *analysis.Pass) (any, error) { return nil, s.run(pass) },
	}
	a.Flags.BoolVar(&s.Strict, "strict", s.Strict, "count as bugs the failures for which the caller is to blame")
	a.Flags.BoolVar(&s.NoConfirm, "no-confirm", s.NoConfirm, "never run the analysed code natively")
	a.Flags.BoolVar(&s.TrustInit, "trust-init", s.TrustInit, "with no sandbox, trust package initialisers")
	a.Flags.BoolVar(&s.RequireProof, "require-proof", s.RequireProof, "report every function that is not proved")
	a.Flags.StringVar(&s.Timeout, "timeout", s.Timeout, "effort for one function, such as 10s")
	a.Flags.StringVar(&s.Baseline, "baseline", s.Baseline, "do not report the bugs that this `file` lists")
	a.Flags.StringVar(&s.BuildTags, "build-tags", s.BuildTags, "build `tags`, separated by commas")
	return a
}

func (s *Settings) run(pass *analysis.Pass) (err error) {
	files := writtenFiles(pass)
	if len(files) == 0 {
		return nil
	}
	// A driver checks many packages at once, so the clock says little.
	ctx, options := context.Background(), cosym.Options{Strict: s.Strict, NoConfirm: s.NoConfirm, Baseline: s.Baseline, NoClock: true}
	if s.Timeout != "" {
		if options.Timeout, err = time.ParseDuration(s.Timeout); err != nil {
			return err
		}
	}
	if s.BuildTags != "" {
		if err := golang.UseTags(ctx, s.BuildTags); err != nil {
			return err
		}
	}
	dir := filepath.Dir(files[0])
	if err := checkSameBuild(ctx, dir, files); err != nil {
		return err
	}
	program, err := cosym.Load(ctx, cosym.Config{Dir: dir, Targets: []string{"."}, TrustInit: s.TrustInit})
	if err != nil {
		return err
	} else if program.Broken() {
		return errors.New(strings.Join(program.Problems(), "\n"))
	}
	reporter := reporter{pass, map[cause]bool{}}
	return program.Check(ctx, options, func(r cosym.Result) {
		for _, f := range r.Findings {
			if f.IsBug() && f.Suppressed == "" {
				reporter.bug(r, f)
			}
		}
		if s.RequireProof && (r.Verdict == cosym.Unknown || r.Verdict == cosym.Conditional) {
			reporter.unproved(r)
		}
	})
}
