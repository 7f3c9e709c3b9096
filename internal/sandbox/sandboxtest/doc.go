// Package sandboxtest lets tests see a system that has less of a sandbox than theirs.
package sandboxtest
