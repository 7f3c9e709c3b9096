package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"cosym/internal/cache"
	"cosym/internal/smt/z3"
)

func cacheCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "cache",
		Short: "Show where results are stored, and their size",
		Long:  "Cache shows where results are stored, and their size. COSYM_CACHE sets the place.",
		Args:  cobra.NoArgs,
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
		Use:   "clear",
		Short: "Remove all stored results",
		Args:  cobra.NoArgs,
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

func openCache(ctx context.Context, solver string) (*cache.Store, error) {
	dir, err := cache.DefaultDir()
	if err != nil {
		return nil, err
	}
	version, err := z3.Version(ctx, solver)
	if err != nil {
		return nil, err
	}
	return cache.Open(dir, version)
}
