package golang

import (
	"strings"

	"golang.org/x/tools/go/ssa"

	"cosym/internal/check"
	"cosym/internal/lang/golang/inits"
	"cosym/internal/lang/golang/load"
	"cosym/internal/lang/golang/native"
)

// The sandbox makes any code safe to run. Where there is none, an input runs only if no path of it can do harm: that
// the engine's own path does none shows nothing, since the runtime may order a map or fill a buffer in another way.

func (u *unit) linkedPackages() (packages []*load.Package) {
	for _, linked := range u.linkedWith() {
		packages = append(packages, linked.pkg)
	}
	return packages
}

func (u *unit) confined() bool { return native.Confined(u.linkedPackages()...) }

const noSandbox = "this system has no sandbox for it, and "

// danger says why the package must not be linked, or is empty.
func (u *unit) danger() string {
	if u.program.options.TrustInit || u.confined() {
		return ""
	}
	for _, linked := range u.linkedWith() {
		if danger := linked.startup().Unsafe; danger != "" {
			return noSandbox + strings.TrimSuffix(danger, ".") + "; pass --trust-init to run it all the same"
		}
	}
	return ""
}

// runnable is an input whose native run starts in a function.
type runnable interface{ entered() *ssa.Function }

// hazards says for each input why it must not be run, or nothing. All the others may be run in one process.
func (u *unit) hazards(inputs []check.Input) []string {
	hazards := make([]string, len(inputs))
	if u.confined() || u.hazardOf(inputs...) == "" {
		return hazards
	}
	var cleared []check.Input
	for i, input := range inputs {
		// One input may store what another calls.
		if hazard := u.hazardOf(append(cleared, input)...); hazard != "" {
			hazards[i] = noSandbox + hazard
		} else {
			cleared = append(cleared, input)
		}
	}
	return hazards
}

func (u *unit) hazardOf(inputs ...check.Input) (hazard string) {
	run := inits.Run{Linked: u.linkedPackages(), TrustInit: u.program.options.TrustInit}
	for _, input := range inputs {
		run.Calls = append(run.Calls, input.(runnable).entered())
	}
	u.program.lowered.Exclusively(func() { hazard = run.Hazard(u.program.source) })
	return hazard
}

// nativeOptions are for inputs that have no hazards.
func (u *unit) nativeOptions(unoptimised ...string) native.Options {
	return native.Options{Dir: u.program.options.Dir, Unoptimised: unoptimised, Harmless: !u.confined()}
}

// foreign says why this machine cannot run the package at all, or is empty.
func (u *unit) foreign() string {
	if u.pkg.Build.Foreign == "" {
		return ""
	}
	return "this machine cannot run a program for " + u.pkg.Build.Foreign
}
