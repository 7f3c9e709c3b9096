package main

import (
	"os"
	"runtime/pprof"

	"github.com/spf13/cobra"
)

// profileFlag adds --cpuprofile, and returns the function that finishes the profile.
func profileFlag(root *cobra.Command) (stop func()) {
	path := root.PersistentFlags().String("cpuprofile", "", "write a CPU profile of cosym itself to this `file`")
	root.PersistentPreRunE = func(*cobra.Command, []string) error {
		if *path == "" {
			return nil
		}
		file, err := os.Create(*path)
		if err != nil {
			return err
		}
		return pprof.StartCPUProfile(file)
	}
	return pprof.StopCPUProfile
}
