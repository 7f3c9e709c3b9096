package main

import (
	"context"

	"cosym/internal/check"
	"cosym/internal/equations/ocaml"
)

func explainEquations(ctx context.Context, function check.Function, view string, options check.Options) (string, error) {
	system, err := check.Equations(ctx, function, options)
	if err != nil {
		return "", err
	} else if view == "ocaml" {
		return ocaml.Translate(system)
	}
	return system.String(), nil
}
