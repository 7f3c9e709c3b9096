package models

import "log"

// The text of a fatal message changes no verdict, but a concrete run would have to print the time.
//
//cosym:model log.Fatal log.Fatalln
func logFatal(...any) {
	if concrete() {
		unmodelled("log.Fatal, which prints the time,")
	}
	exit(1)
}

//cosym:model log.Fatalf
func logFatalf(string, ...any) { logFatal() }

//cosym:model (*log.Logger).Fatal (*log.Logger).Fatalln
func loggerFatal(l *log.Logger, _ ...any) {
	// A Logger that lacks a writer panics.
	_ = l.Writer().Write
	logFatal()
}

//cosym:model (*log.Logger).Fatalf
func loggerFatalf(l *log.Logger, _ string, _ ...any) { loggerFatal(l) }
