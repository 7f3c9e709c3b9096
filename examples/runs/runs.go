// Package runs is a run-length code. A run is kept by where it ends, so that it can be found by bisection.
package runs

// Run says that Value repeats from the end of the run before up to End.
type Run struct {
	Value byte
	End   int
}

// start is where run r starts, or with len(runs) where they all end.
func start(runs []Run, r int) int {
	if r == 0 {
		return 0
	}
	return runs[r-1].End
}

// Valid reports whether the runs are not empty, and fill size bytes.
func Valid(runs []Run, size int) bool {
	for r := range runs {
		if from := start(runs, r); from < 0 || runs[r].End <= from || runs[r].End > size {
			return false
		}
	}
	return start(runs, len(runs)) == size
}

// Encode finds the runs of equal bytes.
//
//cosym:ensures Valid(result, len(data))
//cosym:ensures forall(r, 0, len(result), forall(k, start(result, r), result[r].End, data[k] == result[r].Value))
func Encode(data string) []Run {
	runs, n := make([]Run, len(data)), 0
	//cosym:invariant 0 <= n && n <= i && i <= len(data) && Valid(runs[:n], i)
	//cosym:invariant forall(r, 0, n, forall(k, start(runs, r), runs[r].End, data[k] == runs[r].Value))
	for i := 0; i < len(data); n++ {
		end := i + 1
		//cosym:invariant forall(k, i, end, data[k] == data[i])
		for end < len(data) && data[end] == data[i] {
			end++
		}
		runs[n], i = Run{data[i], end}, end
	}
	return runs[:n]
}

// Decode writes the runs out.
//
//cosym:requires 0 <= size && size <= 1<<30 && Valid(runs, size)
//cosym:ensures len(result) == size
//cosym:ensures forall(k, 0, size, exists(r, 0, len(runs), start(runs, r) <= k && k < runs[r].End && result[k] == runs[r].Value))
func Decode(runs []Run, size int) []byte {
	out, n := make([]byte, size), 0
	//cosym:invariant 0 <= n && n <= len(runs) && start(runs, n) <= i && (i == size || n < len(runs) && i < runs[n].End)
	//cosym:invariant forall(k, 0, i, exists(r, 0, len(runs), start(runs, r) <= k && k < runs[r].End && out[k] == runs[r].Value))
	for i := range out {
		out[i] = runs[n].Value
		if i+1 == runs[n].End {
			n++
		}
	}
	return out
}

// RoundTrip gives the data back.
//
//cosym:requires len(data) <= 1<<30
//cosym:ensures len(result) == len(data) && forall(k, 0, len(data), result[k] == data[k])
func RoundTrip(data string) []byte { return Decode(Encode(data), len(data)) }
