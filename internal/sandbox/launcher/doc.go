// Package launcher turns a copy of this process into a confined program, at the request of package sandbox.
//
// It does so as it is initialised, so that any program that uses cosym as a library can serve. Of the packages that
// reach the system it imports only syscall. Go therefore initialises it before package os, and so before the
// initialisers of the host program can do anything. Keep it so.
package launcher
