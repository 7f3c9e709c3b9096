package main

import "trust/startup/pattern"

func main() { println(pattern.Has("a")) } // want bug
