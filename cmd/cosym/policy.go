package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"cosym/internal/check"
)

// choice is a flag that takes one of a few words.
type choice[Word ~string] struct {
	value   *Word
	allowed []Word
}

func (c choice[Word]) String() string { return string(*c.value) }

func (c choice[Word]) Type() string {
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(c.allowed), "[]"), " ", "|")
}

func (c choice[Word]) Set(text string) error {
	if !slices.Contains(c.allowed, Word(text)) {
		return fmt.Errorf("it must be one of %s", c.Type())
	}
	*c.value = Word(text)
	return nil
}

func policyFlags(set *pflag.FlagSet, policy *check.Policy) {
	*policy = check.DefaultPolicy
	whens := []check.When{check.Smart, check.Always, check.Never}
	set.Var(choice[check.Calls]{&policy.Calls, []check.Calls{check.Auto, check.Summaries, check.Trees, check.Inline}}, "calls", "what stands for a callee")
	set.Var(choice[check.When]{&policy.Unroll, whens}, "unroll", "when to execute loops and recursive calls")
	set.Var(choice[check.When]{&policy.Merge, whens}, "merge", "when to merge states")
	set.BoolVar(&policy.Weaken, "weaken", false, "after each assertion, let a proof forget all but that it holds")
	set.Var(choice[check.Heuristic]{&policy.Heuristic, []check.Heuristic{check.InOrder, check.TargetsFirst, check.TargetsOnly}},
		"heuristic", "with --calls tree: failing paths first (h1), or only those (h2)")
}
