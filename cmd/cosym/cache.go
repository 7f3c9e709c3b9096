package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"cosym/internal/cache"
)

func cacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "cache",
		Short:   "Show where results are stored, and their size",
		Long:    "Cache shows where results are stored, and their size. COSYM_CACHE sets the place.",
		Example: "  cosym cache\n  COSYM_CACHE=/tmp/results cosym cache",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			dir, err := cache.DefaultDir()
			if err != nil {
				return err
			}
			entries, bytes := dir.Size()
			_, err = fmt.Printf("place:   %s\nentries: %d\nsize:    %.1f MB\n", dir, entries, float64(bytes)/1e6)
			return err
		},
	}
	cmd.AddCommand(&cobra.Command{
		Use:               "clear",
		Short:             "Remove all stored results",
		Example:           "  cosym cache clear",
		ValidArgsFunction: cobra.NoFileCompletions,
		Args:              cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			dir, err := cache.DefaultDir()
			if err != nil {
				return err
			}
			return dir.Clear()
		},
	})
	return cmd
}
