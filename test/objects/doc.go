// Package objects checks the invariants of random types against random sequences of calls.
package objects
