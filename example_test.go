package cosym_test

import (
	"context"
	"fmt"
	"log"
	"path/filepath"
	"regexp"

	"cosym"
)

func Example() {
	ctx := context.Background()
	program, err := cosym.Load(ctx, cosym.Config{Dir: "examples", Targets: []string{"./wire"}, Run: regexp.MustCompile(`Decode|Checksum`)})
	if err != nil {
		log.Fatal(err)
	}
	err = program.Check(ctx, cosym.Options{NoCache: true, NoClock: true}, func(r cosym.Result) {
		fmt.Println(r.Short, r.Verdict)
		for _, f := range r.Findings {
			fmt.Println(" ", f.Kind, "in", filepath.Base(f.Position.File), "confirmed:", f.Confirmed)
		}
	})
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// Decode bug
	//   slice-bounds in record.go confirmed: true
	// Checksum proved
}

// A function that is conditional by default is a bug for a strict check.
func ExampleProgram_Check_strict() {
	ctx := context.Background()
	program, err := cosym.Load(ctx, cosym.Config{Dir: "examples", Targets: []string{"./window"}, Run: regexp.MustCompile(`\.At$`)})
	if err != nil {
		log.Fatal(err)
	}
	for _, strict := range []bool{false, true} {
		err := program.Check(ctx, cosym.Options{Strict: strict, NoCache: true, NoClock: true}, func(r cosym.Result) { fmt.Println(r.Short, r.Verdict) })
		if err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// (*Window).At conditional
	// (*Window).At bug
}
