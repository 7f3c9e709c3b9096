package models

import (
	"io"
	"log"
	"os"
)

// logIsRedirected reports whether the program may give the standard logger a writer that is no file.
func logIsRedirected() bool { return false }

// lastWords writes a message and exits. Its text changes no verdict, but a concrete run would have to print the time.
func lastWords(to io.Writer, operands []any) {
	if concrete() {
		unmodelled("log.Fatal, which prints the time,")
	}
	text := format(operands)
	if _, isFile := to.(*os.File); !isFile {
		_, _ = to.Write([]byte(text))
	}
	exit(1)
}

//cosym:model log.Fatal log.Fatalln
func logFatal(operands ...any) {
	var to io.Writer = (*os.File)(nil)
	if logIsRedirected() {
		to = log.Writer()
	}
	lastWords(to, operands)
}

//cosym:model log.Fatalf
func logFatalf(_ string, operands ...any) { logFatal(operands...) }

//cosym:model (*log.Logger).Fatal (*log.Logger).Fatalln
func loggerFatal(l *log.Logger, operands ...any) {
	// A Logger that lacks a writer panics.
	_ = l.Writer().Write
	lastWords(l.Writer(), operands)
}

//cosym:model (*log.Logger).Fatalf
func loggerFatalf(l *log.Logger, _ string, operands ...any) { loggerFatal(l, operands...) }
