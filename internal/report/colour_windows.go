package report

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableEscapes is for the console, which prints them as text until it is asked not to.
func enableEscapes(out *os.File) bool {
	var mode uint32
	console := windows.Handle(out.Fd())
	return windows.GetConsoleMode(console, &mode) == nil && windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
