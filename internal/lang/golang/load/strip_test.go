package load

import "testing"

func TestDropBodies(t *testing.T) {
	for _, c := range []struct{ src, want string }{
		{"\nfunc f() { g() }\nvar x int\n", "\nfunc f() \nvar x int\n"},
		{"\nfunc f() {\n\t_ = \"}\\\"\" + `\n}` // }\n\t_ = '}' /* } */ / 2\n}\n", "\nfunc f() \n\n\n\n\n"},
		{"\nfunc f(struct{}) []interface{ M() } { return nil }\n", "\nfunc f(struct{}) []interface{ M() } \n"},
		{"\nfunc f() mystruct { return x }\n", "\nfunc f() mystruct \n"},
		{"\nfunc f(\n\ta int,\n) {\n}\n", "\nfunc f(\n\ta int,\n) \n\n"},
		{"\nfunc asm() // {\nvar x = T{1}\n", "\nfunc asm() \nvar x = T{1}\n"},
	} {
		if got := string(dropBodies([]byte(c.src))); got != c.want {
			t.Errorf("dropBodies(%q) = %q, want %q", c.src, got, c.want)
		}
	}
}
