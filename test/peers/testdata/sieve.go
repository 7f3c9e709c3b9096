package main

func main() {
	composite, count := make([]bool, 1_000_000), 0
	for n := 2; n < len(composite); n++ {
		if !composite[n] {
			count++
			for m := 2 * n; m < len(composite); m += n {
				composite[m] = true
			}
		}
	}
	println(count)
}
