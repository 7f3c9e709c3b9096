package z3

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseValues(t *testing.T) {
	got, err := parseValues("((a true)\n (b (- 2))\n (c #x1f) (d #b101) (e 18446744073709551616) (f false))\r\n", strings.Fields("a b c d e f"))
	if want := "[1 -2 31 5 18446744073709551616 0]"; err != nil || fmt.Sprint(got) != want {
		t.Errorf("got %v, %v; want %v", got, err, want)
	}
}

func FuzzReplies(f *testing.F) {
	f.Add("(:rlimit 1)\nunsat\n(:rlimit 9)\n")
	f.Add("(error \"line 1\")\n(:rlimit 1)\nunsat\n(:rlimit 9)\n")
	f.Add("((a (- 1)) (b #x0))")
	f.Fuzz(func(t *testing.T, text string) {
		if reply, err := parseAnswer(text); err == nil && reply.Status == Unsat && (strings.Contains(text, "error") || !strings.Contains(text, "unsat")) {
			t.Errorf("%q is read as unsat", text)
		}
		if values, err := parseValues(text, []string{"a", "b"}); err == nil && len(values) != 2 {
			t.Errorf("%q gives %v", text, values)
		}
	})
}
