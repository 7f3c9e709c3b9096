// Channels in one goroutine.
package main

func main() {
	words, errs := make(chan [2]string, 2), make(chan error, 1)
	words <- [2]string{"a", "b"}
	for range 3 {
		select {
		case err := <-errs:
			println(err == nil)
		case w, ok := <-words:
			println(w[1], ok, len(words), cap(words))
			errs <- nil
		default:
			println("idle")
		}
	}
	close(words)
	w, ok := <-words
	println(w[0], ok)
	defer func() { println(recover().(error).Error()) }()
	words <- w
}
