package table

var squares [16]int

func init() { // want bug
	for i := 0; i <= len(squares); i++ {
		squares[i] = i * i
	}
}
