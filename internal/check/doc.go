// Package check is what a front end implements so that its functions can be checked. It analyses nothing itself.
//
// A [Unit] is a package or an assembly, and has [Function]s. Preparing one gives its [Entry]: the IR, what each
// [Param] means, and how to write an input. A failure then makes this round trip:
//
//  1. The solver finds a [Witness], a model in which the function fails.
//  2. Entry.Write turns that into an [Input], a call in the source language.
//  3. The engine interprets the input. If it fails as predicted, it is a [Trial].
//  4. Unit.Confirm runs the trial on the real runtime, and gives a [Confirmation].
//
// The rest is optional. A [Driver] calls a function with texts and numbers, for fuzzing. A [History] makes the objects
// in its arguments as a caller could. A [Classifier] names their classes, and an [Answerer] lets results be cached.
package check
