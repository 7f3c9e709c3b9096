package lang

import (
	"path/filepath"

	"cosym/internal/check"
	"cosym/internal/ir"
)

// Outliner is a Program that can describe the user's own code, as opposed to its libraries.
type Outliner interface {
	Outline() Outline
}

// Outline is what suppressing findings needs to know of the code.
type Outline struct {
	// Units are the packages that were asked for.
	Units     []string
	Functions []Extent
	Ignores   []Ignore
}

// Extent is the lines of a function.
type Extent struct {
	Unit, Name, File string
	First, Last      int
}

// Ignore is a comment that accepts the findings on a line.
type Ignore struct {
	Position ir.Position
	Line     int // the one that it is about
	Reason   string
	// Targeted says that it is in one of the Units.
	Targeted bool
}

// Change is a file that differs from an earlier version.
type Change struct {
	Path string // absolute, without symbolic links
	// Old reads the earlier version, which is empty if there was none.
	Old func() []byte
}

// Dependent is a Program whose functions depend on more than the files that they are in.
type Dependent interface {
	// Affected tells the functions whose verdicts the changes can alter. all is as for Functions.
	Affected(changes []Change, all bool) func(check.Function) bool
}

// RealPath spells a path as a Change does, if it exists.
func RealPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		path = resolved
	}
	if absolute, err := filepath.Abs(path); err == nil {
		return absolute
	}
	return path
}
