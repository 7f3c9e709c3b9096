package models

import "os"

// This file is left out of programs that may assign to os.Args.

//cosym:model os.Args
func commandLine() []string {
	args := stored(&os.Args)
	assume(len(args) > 0)
	return args
}

// stored reads a variable without running its model.
func stored(variable *[]string) []string { return *variable }
