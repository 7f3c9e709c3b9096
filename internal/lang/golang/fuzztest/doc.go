// Package fuzztest makes an entry point of a fuzz target.
//
// A harness is a function whose parameters are the values of one input. It runs the target, and
// models/testing.go has F.Fuzz call the target's function once, with those values. So a verdict
// is about each input run alone, as go test runs a seed that is selected by its name.
package fuzztest
