package main

import (
	"context"
	"errors"

	"cosym/internal/check"
	"cosym/internal/lang"
	"cosym/internal/report"
	"cosym/internal/smt/z3"
)

func explainContracts(program lang.Program, name string) (string, error) {
	transformer, ok := program.(lang.Transformer)
	if !ok {
		return "", errors.New("--show contracts is not available for this language; --show ir has the same in instructions")
	}
	return transformer.Contracts(name)
}

func explainConditions(ctx context.Context, function check.Function, options check.Options, smtlib bool) (text string, err error) {
	if options.Z3, err = z3.Find(); err != nil {
		return "", err
	}
	conditions, err := check.VerificationConditions(ctx, function, options)
	if err != nil {
		return "", err
	}
	return report.Conditions(conditions, smtlib), nil
}
