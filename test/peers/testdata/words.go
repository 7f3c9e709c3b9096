package main

func main() {
	counts, word := map[string]int{}, []byte("aaa")
	for i, state := 0, uint32(7); i < 200_000; i++ {
		state = state*1103515245 + 12345
		word[i%3] = 'a' + byte(state>>16%26)
		counts[string(word)]++
	}
	println(len(counts), counts["abc"])
}
