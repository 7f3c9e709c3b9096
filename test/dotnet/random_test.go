package dotnet

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"cosym/test/driver"
	"cosym/test/soak"
)

var methods = flag.Uint64("methods", 60, "how many random methods to run")

func TestSoak(t *testing.T) {
	var all map[string]toolchain
	soak.Run(t, 50, func(round *testing.T, first, count uint64) {
		if all == nil {
			all = toolchains(t)
		}
		for name, tools := range all {
			round.Run(name, func(t *testing.T) {
				program := Program(first, count, *sdk != "")
				tools.denies(t, program, tools.agrees(t, save(t, first, program)))
			})
		}
	})
}

func (c toolchain) random(t *testing.T) {
	const batch = 500
	for first := uint64(0); first < *methods; first += batch {
		c.agrees(t, save(t, first, Program(first, min(batch, *methods-first), *sdk != "")))
	}
}

func save(t *testing.T, first uint64, program string) string {
	source := filepath.Join(t.TempDir(), fmt.Sprint("From", first, ".cs"))
	if err := os.WriteFile(source, []byte(program), 0o666); err != nil {
		t.Fatal(err)
	}
	return source
}

// denies checks, for each method, one that throws if it ends as the runtime printed.
// None may be proved, and the runtime may contradict no input.
func (c toolchain) denies(t *testing.T, program string, printed []string) {
	denials := map[string]string{}
	for _, line := range printed {
		switch words := strings.Fields(line); len(words) {
		case 3:
			denials[words[0]] = fmt.Sprintf("try { if (P.%s(a, b, c) != %sL) return; } catch { return; } throw new FormatException();", words[0], words[1])
		case 4:
			if denials[words[0]] == "" {
				denials[words[0]] = fmt.Sprintf("P.%s(a, b, c);", words[0])
			}
		}
	}
	var class strings.Builder
	for method, body := range denials {
		fmt.Fprintf(&class, "public static void %s(int a, int b, long c) { %s }\n", method, body)
	}
	assembly := c.compile(t, save(t, 0, program+"public static class Deny {\n"+class.String()+"}\n"), "library")
	report, err := c.CheckStrict(t.Context(), "", 500*time.Millisecond, assembly)
	if err != nil || len(report.Results) != len(denials) {
		t.Fatalf("%d results for %d methods: %v", len(report.Results), len(denials), err)
	}
	verdicts := map[driver.Verdict]int{}
	for _, result := range report.Results {
		if verdicts[result.Verdict]++; result.Verdict == driver.Proved || result.Defective() {
			t.Error(result)
		}
	}
	t.Log(verdicts)
}
