// Package recheck edits a program at random, and checks after each round of edits that
// cached results equal uncached ones, and that the functions left alone are hits.
//
//	go test ./test/recheck -rounds 100 -programs 20 -seed 7
package recheck
