package report

import (
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// Progress is a bar on standard error, if that is a terminal. Errors in drawing it are of no consequence.
type Progress struct{ bar *progressbar.ProgressBar }

// NewProgress starts a bar for a number of functions.
func NewProgress(total int) Progress {
	return Progress{progressbar.NewOptions(total,
		progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetVisibility(term.IsTerminal(int(os.Stderr.Fd()))),
		progressbar.OptionSetDescription("checking"), progressbar.OptionShowCount(), progressbar.OptionSetPredictTime(false),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())}
}

// Step counts a function.
func (p Progress) Step() { _ = p.bar.Add(1) }

// Clear makes room for output. The next Step draws the bar again.
func (p Progress) Clear() { _ = p.bar.Clear() }
