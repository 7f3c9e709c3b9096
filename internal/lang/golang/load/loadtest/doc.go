// Package loadtest loads small programs that tests give as txtar archives.
package loadtest
