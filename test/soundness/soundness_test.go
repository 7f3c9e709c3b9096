package soundness

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"cosym/test/driver"
	"cosym/test/randprog"
	"cosym/test/soak"
)

var (
	programs = flag.Int("programs", 60, "how many functions to generate")
	calling  = flag.Int("calling", 24, "how many programs to generate whose functions call each other")
	handing  = flag.Int("handing", 16, "how many more to generate that are only handed out")
	compared = flag.Int("compared", 12, "how many more to check under every policy")
	seed     = flag.Uint64("seed", 1, "the seed of the first function")
	batch    = flag.Int("batch", 250, "how many functions one run of cosym checks")
	effort   = flag.Duration("effort", 500*time.Millisecond, "cosym's --timeout for each function")
	keep     = flag.String("keep", "", "keep each batch's module under this `directory`, by its family and its first seed")
)

const (
	reasonsShown = 15
	seedsShown   = 5
)

// family is a generator, and the flag that says how many of its programs to check.
type family struct {
	generate          randprog.Family
	flag              string
	minPercentDecided int
}

var (
	bodies = family{randprog.Generate, "programs", 80}
	calls  = family{randprog.GenerateCalls, "calling", 70}
	handed = family{randprog.GenerateHanded, "handing", 40}
)

func TestVerdictsAgreeWithNativeRuns(t *testing.T) {
	checkFamily(t, bodies, *programs)
}

func TestVerdictsAcrossCallsAgreeWithNativeRuns(t *testing.T) {
	checkFamily(t, calls, *calling)
}

func TestVerdictsOfHandedOutCodeAgreeWithNativeRuns(t *testing.T) {
	checkFamily(t, handed, *handing)
}

func checkFamily(t *testing.T, f family, count int) {
	if *batch < 1 {
		t.Fatal("-batch must be positive")
	}
	if count < 1 {
		t.Skipf("-%s asks for none", f.flag)
	}
	cosym, total := build(t), newTally()
	for done := 0; done < count; done += *batch {
		first := *seed + uint64(done)
		t.Run(fmt.Sprint(first), func(t *testing.T) { checkBatch(t, cosym, f, first, min(*batch, count-done), total) })
	}
	total.log(t)
	if decided := total.verdicts[driver.Proved] + total.verdicts[driver.Bug]; 100*decided < f.minPercentDecided*count {
		t.Errorf("%d of %d functions were decided, want at least %d%%", decided, count, f.minPercentDecided)
	}
}

func TestSoak(t *testing.T) {
	cosym, total := sync.OnceValue(func() driver.Cosym { return build(t) }), newTally()
	soak.Run(t, uint64(*batch), func(t *testing.T, first, count uint64) {
		checkBatch(t, cosym(), bodies, first, int(count), total)
		checkBatch(t, cosym(), calls, first, int(count), total)
		checkBatch(t, cosym(), handed, first, int(count), total)
	})
	total.log(t)
}

// policies has every value of every policy flag, and each way of treating calls with and without merging.
var policies = []string{
	"--calls summary", "--calls summary --merge never", "--calls summary --unroll always --merge always", "--calls summary --unroll never",
	"--calls tree --heuristic none", "--calls tree --unroll always", "--calls tree --unroll always --heuristic h2",
	"--calls inline --merge always", "--calls inline --unroll always --merge never",
}

// Verdicts that agree with the native runs agree with each other.
func TestEveryPolicyAgreesWithNativeRuns(t *testing.T) {
	cosym := build(t)
	for done := 0; done < *compared; done += *batch {
		dir, generated := generate(t, bodies, *seed+1_000_000+uint64(done), min(*batch, *compared-done))
		for _, policy := range policies {
			total := newTally()
			t.Run(policy, func(t *testing.T) { compare(t, cosym, bodies, dir, generated, total, strings.Fields(policy)...) })
			if 2*total.verdicts[driver.Unknown] > len(generated) {
				t.Errorf("%s decides too little to be compared: %s", policy, total)
			}
		}
	}
}

func build(t *testing.T) driver.Cosym {
	cosym, err := driver.Build(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return cosym
}

func checkBatch(t *testing.T, cosym driver.Cosym, f family, first uint64, n int, total *tally) {
	dir, generated := generate(t, f, first, n)
	compare(t, cosym, f, dir, generated, total)
}

func generate(t *testing.T, f family, first uint64, n int) (dir string, generated []randprog.Program) {
	dir = t.TempDir()
	if *keep != "" {
		dir = filepath.Join(*keep, f.flag, fmt.Sprint(first))
	}
	generated, err := f.generate(t.Context(), dir, first, n)
	if err != nil {
		t.Fatal(err)
	}
	return dir, generated
}

func compare(t *testing.T, cosym driver.Cosym, f family, dir string, generated []randprog.Program, total *tally, flags ...string) {
	report, err := cosym.CheckStrict(t.Context(), dir, *effort, append(flags, ".")...)
	if err != nil {
		t.Fatal(err)
	}
	for _, p := range generated {
		result, found := report.Lookup(p.Function)
		total.add(p, result)
		if !found || result.Defective() || !agrees(p, result.Verdict) {
			t.Errorf("%s\nnatively: %s\nrepeat with: -seed %d -%s 1\n\n%s", result, truth(p), p.Seed, f.flag, p.Source)
		}
	}
	t.Logf("checked in %.1f s; so far %s", report.Wall.Seconds(), total)
}

func agrees(p randprog.Program, verdict driver.Verdict) bool {
	switch verdict {
	case driver.Proved:
		return p.Panics == 0
	case driver.Bug:
		return p.Panics > 0
	default:
		return verdict == driver.Unknown // --strict leaves nothing conditional.
	}
}

func truth(p randprog.Program) string {
	if p.Panics == 0 {
		return fmt.Sprintf("none of %d inputs panics", p.Inputs)
	}
	return fmt.Sprintf("%d of %d inputs panic, such as %s", p.Panics, p.Inputs, p.Witness)
}

type tally struct {
	verdicts map[driver.Verdict]int
	missed   int // unknown functions that can panic
	reasons  driver.Reasons
}

func newTally() *tally { return &tally{verdicts: map[driver.Verdict]int{}, reasons: driver.Reasons{}} }

func (c *tally) add(p randprog.Program, result driver.Result) {
	c.verdicts[result.Verdict]++
	if result.Verdict == driver.Unknown {
		c.reasons.Add(result.Reason, fmt.Sprint(p.Seed))
		c.missed += min(p.Panics, 1)
	}
}

func (c *tally) String() string {
	return fmt.Sprintf("%d proved, %d bug, %d unknown (%d of which can panic)",
		c.verdicts[driver.Proved], c.verdicts[driver.Bug], c.verdicts[driver.Unknown], c.missed)
}

func (c *tally) log(t *testing.T) {
	reasons := c.reasons.ByFrequency()
	for _, reason := range reasons[:min(len(reasons), reasonsShown)] {
		seeds := c.reasons[reason]
		t.Logf("%d unknown: %s; seeds %v", len(seeds), reason, seeds[:min(len(seeds), seedsShown)])
	}
	t.Log(c)
}
