// Package soundness tests cosym's verdicts on random functions against native
// runs on all of their inputs.
//
//	go test ./test/soundness -v -timeout 0 -programs 10000 -calling 3000
//	go test ./test/soundness -v -seed 1234 -programs 1 -keep /tmp/case
//
// There are two families: -programs counts single functions with rich bodies, and
// -calling programs whose functions call each other several levels deep.
// Program i is made from the seed -seed + i alone, so the second command
// repeats one failure, and leaves a module to run cosym on.
package soundness
