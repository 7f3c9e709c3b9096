package models

import "log"

// The text of a fatal message changes no verdict, but a concrete run would have to print the time.
//
//cosym:model log.Fatal log.Fatalln
func logFatal(operands ...any) {
	if concrete() {
		unmodelled("log.Fatal, which prints the time,")
	}
	format(operands)
	exit(1)
}

//cosym:model log.Fatalf
func logFatalf(_ string, operands ...any) { logFatal(operands...) }

//cosym:model (*log.Logger).Fatal (*log.Logger).Fatalln
func loggerFatal(l *log.Logger, operands ...any) {
	// A Logger that lacks a writer panics.
	_ = l.Writer().Write
	logFatal(operands...)
}

//cosym:model (*log.Logger).Fatalf
func loggerFatalf(l *log.Logger, _ string, operands ...any) { loggerFatal(l, operands...) }
