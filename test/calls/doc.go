// Package calls tests summaries and memoization trees from outside, through the command line.
package calls
