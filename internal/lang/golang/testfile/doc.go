// Package testfile writes Go tests: tables whose expected results come from a native run, and regression tests for bugs.
//
// A program with the very same tables records each result as a Go literal (record.go). It runs them
// several times and in two orders, or also each table alone, and a row is kept only if its results are the same every time.
package testfile
