package pattern

import "regexp"

var digits = regexp.MustCompile(`[0-9`) // want bug

func Has(s string) bool { return s != "" }
