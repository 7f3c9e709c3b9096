package variants

func skipBlanks(text string, at int) int {
	for at < len(text) && text[at] == ' ' {
		at++
	}
	return at
}

func lastOfRun(text string, at int) int {
	for at+1 < len(text) && text[at+1] == text[at] {
		at++
	}
	return at
}

func Trimmed(text string) string { // want proved
	return text[skipBlanks(text, 0):]
}

func AfterBlanks(text string) byte { // want unknown
	return text[skipBlanks(text, 0)]
}

func EndOfSecondRun(text string) byte { // want proved
	if text == "" {
		return 0
	}
	at := lastOfRun(text, 0)
	if at+1 < len(text) {
		at = lastOfRun(text, at+1)
	}
	return text[at]
}

func EndOfFirstRun(text string) byte { // want unknown
	return text[lastOfRun(text, 0)]
}

func InOther(text, other string) byte { // want unknown
	if text == "" {
		return 0
	}
	return other[lastOfRun(text, 0)]
}

func FromAnywhere(text string, at int) string { // want unknown
	return text[skipBlanks(text, at):]
}
