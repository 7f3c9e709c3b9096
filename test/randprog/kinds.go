package randprog

// goods is a sort of value that helpers pass around, and the property without which using one fails.
// In its texts $0 and $1 are the variables that hold the value, # ends a name of the program's own, and n is a number in scope.
type goods struct {
	types []string
	needs []string // the declarations that its texts use
	// sound values have the property, and hollow ones lack it in a way that holds can tell.
	sound  []string
	hollow string
	// spoilt values lack it in any way. They may be made from the value that they replace.
	spoilt []string
	holds  string
	// nearly are conditions that let some spoilt value through.
	nearly []string
	uses   []string
}

// callbacks have no sound texts, since each is a closure over what is in scope.
var callbacks = &goods{
	types: []string{"func(int) int"}, hollow: "nil", holds: "$0 != nil",
	uses: []string{"n = $0(n)", "n += $0(1)"},
}

var allGoods = []weighted[*goods]{
	{3, callbacks},
	{6, &goods{
		types: []string{"*record#"}, needs: []string{"record"},
		sound:  []string{"&record#{n: n}", "new(record#)", "newRecord#(n)", "fallback#"},
		hollow: "nil", spoilt: []string{"$0.next"}, holds: "$0 != nil",
		uses: []string{"n += $0.n", "$0.n = n", "n += $0.size()", "n += $0.n + $0.length()"},
	}},
	{2, &goods{
		types:  []string{"[]int"},
		sound:  []string{"[]int{n, 2}", "make([]int, n&3+1)", "append(make([]int, n&1), n)"},
		hollow: "nil", spoilt: []string{"$0[1:]", "$0[:0]"}, holds: "len($0) > 0", nearly: []string{"$0 != nil"},
		uses: []string{"n += $0[0]", "$0[len($0)-1] = n", "n += len($0[1:])", "n += $0[n&7%len($0)]"},
	}},
	{5, &goods{
		types: []string{"[]int", "int"}, needs: []string{"cursor"},
		sound:  []string{"[]int{1, n, 3, 4}, n & 3", "make([]int, n&3+1), n & 3", "last#(make([]int, n&3+1))", "largest#([]int{2, n & 7, 5})"},
		hollow: "nil, -1", spoilt: []string{"$0, len($0)", "$0, $1 + 1", "$0, $1 - 1", "$0[1:], $1"},
		holds: "0 <= $1 && $1 < len($0)", nearly: []string{"$1 < len($0)", "-1 <= $1 && $1 < len($0)"},
		uses: []string{"n += $0[$1]", "$0[$1] = n", "n += len($0[$1+1:])", "for i := $1; i >= 0; i-- {\nn += $0[i]\n}"},
	}},
	{2, &goods{
		types:  []string{"int"},
		sound:  []string{"n&3 + 1", "n | 1", "-3"},
		hollow: "0", spoilt: []string{"$0 - 1"}, holds: "$0 != 0", nearly: []string{"$0 >= 0"},
		uses: []string{"n += 100 / $0", "n += 7 % $0"},
	}},
	{2, &goods{
		types:  []string{"map[int]int"},
		sound:  []string{"map[int]int{}", "map[int]int{1: n}"},
		hollow: "nil", holds: "$0 != nil",
		uses: []string{"$0[n&1] = n", "$0[1]++\nn += $0[1]"},
	}},
	{3, &goods{
		types: []string{"shape#"}, needs: []string{"record", "shape"},
		sound:  []string{"square#{n}", "&record#{n: n}", "shapeOf#(n)", "framed#{square#{2}}"},
		hollow: "nil", spoilt: []string{"(*record#)(nil)", "framed#{}"}, holds: "$0 != nil",
		uses: []string{"n += $0.size()"},
	}},
	{2, &goods{
		types: []string{"shape#"}, needs: []string{"record", "shape"},
		sound:  []string{"square#{n}", "square#{3}"},
		hollow: "nil", spoilt: []string{"shapeOf#(n)", "&square#{n}"}, holds: "isSquare#($0)", nearly: []string{"$0 == nil || isSquare#($0)"},
		uses: []string{"n += $0.(square#).side"},
	}},
	{5, &goods{
		types: []string{"*store#"}, needs: []string{"record", "store"},
		sound:  []string{"newStore#(n)"},
		hollow: "nil", spoilt: []string{"new(store#)", "&store#{head: fallback#}"}, holds: "$0 != nil",
		uses: []string{
			"n += $0.head.n", "$0.counts[n&1]++", "n += $0.items[$0.at]", "$0.push(n)\nn += $0.read()",
			"$0.pop(n)\nn += $0.read()", "$0.advance()\nn += $0.read()", "$0.reset(n)\nn += $0.read()",
		},
	}},
}

// declarations are added to a program when it first needs them.
// In them «a¦b» is a condition a that may slip to b, and «¦s» a statement that is there only if it slips.
var declarations = map[string]string{
	"record": `type record# struct {
n int
next *record#
}

var fallback# = &record#{n: 1}

func newRecord#(n int) *record# {
«¦return nil»
return &record#{n: n, next: fallback#}
}

func (r *record#) size() int { return r.n }

func (r *record#) length() int {
if r == nil {
return 0
}
return 1 + r.next.length()
}`,
	"cursor": `func last#(s []int) ([]int, int) { return s, len(s) - 1 }

func largest#(s []int) ([]int, int) {
best := 0
for i := 1; «i < len(s)¦i <= len(s)»; i++ {
if s[i] > s[best] {
best = i
}
}
return s, best
}`,
	"shape": `type shape# interface{ size() int }

type square# struct{ side int }

func (s square#) size() int { return s.side }

type framed# struct{ shape# }

func shapeOf#(n int) shape# {
var r *record#
if n&1 == 0 {
r = newRecord#(n)
}
if «r == nil¦r == nil && n&6 != 0» {
return square#{n}
}
return r
}

func isSquare#(s shape#) bool {
_, ok := s.(square#)
return ok
}`,
	"store": `type store# struct {
head *record#
counts map[int]int
items []int
at int
}

func newStore#(n int) *store# {
s := &store#{head: newRecord#(n), items: []int{n, 1}}
if «s.counts == nil¦n&7 != 3» {
s.counts = map[int]int{}
}
return s
}

func (s *store#) read() int {
s.counts[0]++
return s.head.n + s.items[s.at]
}

func (s *store#) push(n int) {
s.head = &record#{n: n, next: s.head}
s.items = append(s.items, n)
s.at = len(s.items) - 1
«¦s.at++»
}

func (s *store#) pop(n int) {
if «s.head.next != nil¦s.head.next != nil || n&3 == 1» {
s.head = s.head.next
}
if «s.at > 0¦s.at > 0 || n&3 == 2» {
s.items = s.items[:s.at]
s.at--
}
}

func (s *store#) advance() {
s.at++
if «s.at >= len(s.items)¦s.at > len(s.items)» {
s.at = 0
}
}

func (s *store#) reset(n int) {
*s = store#{head: s.head, counts: map[int]int{}, items: s.items[:1]}
«¦s.counts = nil»
«¦s.items = s.items[:0]»
}`,
	"error": `type failure# struct{ code int }

func (failure#) Error() string { return "failure" }

var errFailed# error = failure#{}`,
}
