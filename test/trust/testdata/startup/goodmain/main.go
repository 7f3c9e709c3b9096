package main

import "trust/startup/good"

func main() { println(good.Rank("low")) } // want proved
