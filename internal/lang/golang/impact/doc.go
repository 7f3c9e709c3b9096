// Package impact finds the declarations whose verdicts some changed files can affect.
//
// It compares the text of each declaration with its earlier version, and then follows
// references backwards. It errs towards too many: a type depends on its methods and on the
// code that makes it or uses its hidden fields, and a variable on the code that may write it.
package impact
