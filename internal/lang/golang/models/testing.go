package models

import (
	"fmt"
	"strings"
)

// This file is only in the programs of tests. Its receivers stand for those of package testing.

var (
	// callFuzzBody gives the input to the function that a fuzz target has passed to F.Fuzz.
	callFuzzBody func(body any)
	calledBody   bool
)

// RunFuzzTarget runs a target up to F.Fuzz, then call, and then the rest of the target.
func RunFuzzTarget(target func(), call func(body any)) {
	callFuzzBody = func(body any) {
		call(body)
		calledBody = true
	}
	untilSkipped(target)
}

//cosym:model (*testing.F).Fuzz
func fuzzWith(_ *struct{}, body any) {
	calledBody = false
	// A function that an unknown write has replaced would be taken to behave.
	if untilSkipped(func() { callFuzzBody(body) }) && !calledBody {
		unmodelled("a fuzz target whose setup may write anything")
	}
}

// exitTest is no ordinary end of a path: go test counts it as a failure.
//
//cosym:model cosym/models.exit
func exitTest(int) { unmodelled("an exit, which fails the test,") }

// skipped unwinds a test as runtime.Goexit does.
type skipped struct{}

//cosym:model cosym/models.isGoexit
func isSkip(value any) bool {
	_, is := value.(skipped)
	return is
}

func untilSkipped(test func()) (returned bool) {
	origin, value := try(test, nil)
	if origin != 0 && !isSkip(value) {
		rethrow(origin, value)
	}
	return origin == 0
}

//cosym:model (*testing.common).SkipNow
func skipNow(*struct{}) { panic(skipped{}) }

//cosym:model (*testing.common).Skip
func skip(t *struct{}, operands ...any) {
	testLog(t, operands...)
	skipNow(t)
}

//cosym:model (*testing.common).Skipf
func skipf(t *struct{}, text string, operands ...any) {
	testLogf(t, text, operands...)
	skipNow(t)
}

//cosym:model (*testing.common).Log
func testLog(_ *struct{}, operands ...any) { _ = fmt.Sprintln(operands...) }

//cosym:model (*testing.common).Logf
func testLogf(_ *struct{}, text string, operands ...any) { _ = fmt.Sprintf(text, operands...) }

// failTest ends the path even for T.Error: nothing that follows can make the test pass.
func failTest(message func() string) {
	text := "the test fails"
	if concrete() {
		text = strings.TrimSuffix(text+": "+message(), ": ")
	}
	fatal(text)
}

//cosym:model (*testing.common).Fail (*testing.common).FailNow (*testing.F).Fail
func testFail(*struct{}) { failTest(func() string { return "" }) }

//cosym:model (*testing.common).Error (*testing.common).Fatal
func testError(_ *struct{}, operands ...any) {
	failTest(func() string {
		line := fmt.Sprintln(operands...)
		return line[:len(line)-1]
	})
}

//cosym:model (*testing.common).Errorf (*testing.common).Fatalf
func testErrorf(_ *struct{}, text string, operands ...any) {
	failTest(func() string { return fmt.Sprintf(text, operands...) })
}

//cosym:model (*testing.common).Failed
func notYet(*struct{}) bool { return false }

//cosym:model (*testing.common).Helper (*testing.F).Helper
func ofNoConsequence(*struct{}) {}

//cosym:model (*testing.F).Add
func addSeed(*struct{}, ...any) {}

//cosym:model (*testing.T).Run
func runSubtest(t *struct{}, _ string, subtest func(*struct{})) bool {
	untilSkipped(func() { subtest(t) })
	return true
}

//cosym:model testing.Short testing.Verbose
func testFlag() bool { return anyBool() }
