package background

var step, stride, count = 1, 1, 1

func slow() { stride = 0 }

func init() {
	go func() { step = 0 }()
	go slow()
	at := &count
	go func() { *at = 0 }()
}

func Steps(n int) int   { return n / step }   // want !proved
func Strides(n int) int { return n / stride } // want !proved
func Counts(n int) int  { return n / count }  // want !proved
