package wrong

func Initial(name string) byte { return name[0] }

func Divider(by int) func(int) int { return func(n int) int { return n / by } }

type Stack struct{ items []int }

func NewStack() *Stack { return &Stack{items: []int{1}} }

func (s *Stack) Drop() { s.items = nil }

func (s *Stack) Top() int { return s.items[0] }
