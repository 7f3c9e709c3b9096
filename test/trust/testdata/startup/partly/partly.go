package partly

import "os"

type sizer interface{ size() int }

type usual struct{}

func (usual) size() int { return settings.workers }

// The compiler makes settings point to its object before any code runs.
var last = sizer(usual{}).size() // want unknown

var settings = &struct{ workers int }{len(os.Args)}

func Last() int { return last }
