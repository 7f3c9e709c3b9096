package sealed

type Shape interface{ side() int }

type strip struct{ area, width int }

func (s strip) side() int { return s.area / s.width }

func Strip(area, width int) Shape { return strip{area, width} } // want unknown

func Side(s Shape) int { // want bug
	if s == nil {
		return 0
	}
	return s.side()
}

type Token interface{ size() int }

type word string

func (w word) size() int { return len(w) }

func Word(text string) Token { return word(text) } // want proved

func Size(t Token) int { // want proved
	if t == nil {
		return 0
	}
	return t.size()
}
