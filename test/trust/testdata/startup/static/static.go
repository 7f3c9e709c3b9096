package static

type sizer interface{ size() int }

type usual struct{}

func (usual) size() int { return workers }

// The compiler sets workers before any code runs.
var last = slots[sizer(usual{}).size()] // want bug

var workers = 4

var slots [4]int

func Last() int { return last }
