package either

type sizer interface{ size() int }

type usual struct{}

func (usual) size() int { return workers }

var last = slots[sizer(usual{}).size()] // want proved

var workers = 3

var slots [4]int

func Last() int { return last }
