package hidden

type sizer interface{ size() int }

type usual struct{}

func (usual) size() int { return *limit }

// The compiler does not see that this needs limit.
var first = sizer(usual{}).size() // want bug

var limit = func() *int { return new(8) }()

func First() int { return first }
