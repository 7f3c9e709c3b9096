package models

import (
	"fmt"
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
	logs(to, operands)
	exit(1)
}

//cosym:model log.Fatal log.Fatalln
func logFatal(operands ...any) { lastWords(standardLog(), operands) }

//cosym:model log.Fatalf
func logFatalf(_ string, operands ...any) { logFatal(operands...) }

//cosym:model (*log.Logger).Fatal (*log.Logger).Fatalln
func loggerFatal(l *log.Logger, operands ...any) {
	// A Logger that lacks a writer panics.
	to := *inner[io.Writer](l, "out")
	_ = to.Write
	lastWords(to, operands)
}

//cosym:model (*log.Logger).Fatalf
func loggerFatalf(l *log.Logger, _ string, operands ...any) { loggerFatal(l, operands...) }

// logs stands for the log's output, whose text changes no verdict. A run that prints would have to print the time.
func logs(to io.Writer, operands []any) {
	if concrete() && !trying() {
		unmodelled("package log, which prints the time,")
	}
	if _, isFile := to.(*os.File); concrete() && isFile {
		for _, operand := range operands {
			if operand != nil && !isPlain(operand) && declares("Error Format GoString String") {
				showsItself(operand)
			}
		}
	} else if text := format(operands); !isFile {
		_, _ = to.Write([]byte(text))
	}
}

// showsItself runs the methods that may give an operand its text, as a native run will, so that what they do is seen.
func showsItself(operand any) {
	if _ = fmt.Sprint(operand); declares("Format GoString") {
		_ = fmt.Sprintf("%#v", operand)
	}
}

func standardLog() io.Writer {
	if logIsRedirected() {
		return log.Writer()
	}
	return (*os.File)(nil)
}

//cosym:model log.Print log.Println
func logPrint(operands ...any) { logs(standardLog(), operands) }

//cosym:model log.Printf
func logPrintf(_ string, operands ...any) { logs(standardLog(), operands) }

//cosym:promise (*log.Logger): Print Println
func loggerPrints(l *log.Logger, operands []any) {
	logs(held(l, *inner[io.Writer](l, "out")), operands)
}

//cosym:promise (*log.Logger).Printf
func loggerPrintsFormat(l *log.Logger, _ string, operands []any) { loggerPrints(l, operands) }
