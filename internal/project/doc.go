// Package project leaves out what a project knows already: the findings that a comment or
// a baseline accepts, and the functions that no change since some commit can affect.
//
// It never changes a verdict. A finding is only marked, and the search goes on past it.
//
// It also writes cosym's files into a project, and keeps from replacing those that someone has edited.
package project
