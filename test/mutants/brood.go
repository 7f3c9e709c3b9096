package mutants

// Mutant is a changed program that some input crashes.
type Mutant struct {
	Function string // as cosym names it
	Source   string
	Crash    string
}

// Brood is the mutants of a suite.
type Brood struct {
	// every says that only one mutant in so many is tried.
	every, made int
	Tried       int
	Crashing    []Mutant
	// Targets are what to check, in the brood's folder.
	Targets []string
}

func (b *Brood) samples() bool {
	if b.made++; b.made%b.every != 0 {
		return false
	}
	b.Tried++
	return true
}
