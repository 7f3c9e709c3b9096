package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"cosym"
	"cosym/internal/smt/z3"
)

// guardingSolver does a command's work, which ends with an error as soon as the solver proves broken.
func (flags *analysisFlags) guardingSolver(cmd *cobra.Command, work func() error) error {
	defer cmd.SetContext(cmd.Context())
	guarded, release := z3.Guard(cmd.Context(), flags.Z3)
	defer release()
	cmd.SetContext(guarded)
	err := work()
	if cause := context.Cause(guarded); errors.Is(cause, z3.ErrBroken) {
		return fmt.Errorf("%w: %w", cosym.ErrIncomplete, cause)
	}
	return err
}
