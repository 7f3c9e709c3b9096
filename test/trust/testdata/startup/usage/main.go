package main

import "os"

func main() { // want bug
	if len(os.Args) != 3 {
		panic("usage: two arguments are required")
	}
}
