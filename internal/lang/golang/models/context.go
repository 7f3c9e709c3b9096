package models

import "context"

// derives covers a program that has no context of its own, whose methods might be called at any later time.
//
//cosym:outside nonnil context: WithCancel WithTimeout WithDeadline
func derives(_ context.Context) (bool, context.Context, context.CancelFunc) {
	derived := anyApart[context.Context]()
	assume(derived != nil)
	return !declares("Deadline Done"), derived, func() {}
}
