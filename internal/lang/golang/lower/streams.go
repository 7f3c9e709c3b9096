package lower

import (
	"go/token"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// This file finds out whether a program gives the standard library streams of its own, which the models must then use.

// leaveLogAlone has, by package, the functions that neither change the standard logger's writer nor show that logger.
var leaveLogAlone = map[string][]string{
	"log": {
		"Print", "Printf", "Println", "Fatal", "Fatalf", "Fatalln", "Panic", "Panicf", "Panicln",
		"Output", "New", "Flags", "SetFlags", "Prefix", "SetPrefix", "Writer",
	},
	"log/slog": {
		"Debug", "Info", "Warn", "Error", "DebugContext", "InfoContext", "WarnContext", "ErrorContext",
		"Log", "LogAttrs", "Default", "With", "New", "NewLogLogger", "NewRecord", "SetLogLoggerLevel",
		"NewTextHandler", "NewJSONHandler", "NewMultiHandler",
		"Any", "Bool", "Duration", "Float64", "Group", "GroupAttrs", "Int", "Int64", "String", "Time", "Uint64",
		"AnyValue", "BoolValue", "DurationValue", "Float64Value", "GroupValue", "IntValue", "Int64Value",
		"StringValue", "TimeValue", "Uint64Value",
	},
}

// redirectsLog reports whether the program may give the standard logger a writer that is no file.
func (p *Program) redirectsLog() bool {
	return !p.understandsAll(importing("log", "log/slog"), func(in ssa.Instruction) bool {
		return p.logsToFile(in) || !slices.ContainsFunc(valuesUsedBy(in), mayReachLogger)
	})
}

// mayReachLogger lets methods pass, since none has the standard logger unless a function has shown it.
func mayReachLogger(operand ssa.Value) bool {
	fn, ok := operand.(*ssa.Function)
	if !ok || forwards(fn) || fn.Signature.Recv() != nil {
		return false
	}
	harmless, ofLogging := leaveLogAlone[pathOf(fn)]
	return ofLogging && !slices.Contains(harmless, fn.Name())
}

// logsToFile reports whether an instruction calls log.SetOutput with a file that package os has made.
func (p *Program) logsToFile(in ssa.Instruction) bool {
	call, ok := in.(ssa.CallInstruction)
	if !ok || call.Common().StaticCallee() == nil || call.Common().StaticCallee().String() != "log.SetOutput" {
		return false
	}
	box, ok := call.Common().Args[0].(*ssa.MakeInterface)
	return ok && box.X.Type().String() == "*os.File" && !p.makesZero(pointee(box.X))
}

// replacesRandom reports whether the program does more than read the variable that crypto/rand reads from.
func (p *Program) replacesRandom() bool {
	random := p.Source.Lookup("crypto/rand")
	if random == nil {
		return false
	}
	reader := random.SSA.Var("Reader")
	return p.globals.Pinned(reader) || !p.understandsAll(importing(random.Path), func(in ssa.Instruction) bool {
		read, ok := in.(*ssa.UnOp)
		return ok && read.Op == token.MUL || !slices.Contains(valuesUsedBy(in), ssa.Value(reader))
	})
}
