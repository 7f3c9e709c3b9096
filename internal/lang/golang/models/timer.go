package models

import "time"

// isStarted turns away a zero Timer.
//
//cosym:outside (*time.Timer): Stop Reset
func isStarted(t *time.Timer) bool { return !known(*inner[bool](t, "initTimer")) && !mayBeZero(t) }
