package fuzz

import "slices"

// The solver changes bytes in place. These put in whole words, which may move what follows.

const lookUpsTried, keysRelated = 24, 6

// place is where a comparison starts. Its symbols may lie past the end of the text.
func (f flipper) place(c comparison) (text string, at int) {
	text = f.input.Texts[c.first.text]
	return text, min(c.first.offset, len(text))
}

// part is the text that a comparison is about.
func (f flipper) part(c comparison) string {
	text, at := f.place(c)
	return text[at:min(at+c.count, len(text))]
}

func (f flipper) tryInPlace(c comparison, count int, word string) {
	text, at := f.place(c)
	f.try(f.input.withText(c.first.text, text[:at]+word+text[min(at+count, len(text)):]))
}

// substitute puts into the input the word that a part of it was compared with, or some that it may be looked up among.
func (f flipper) substitute(c comparison) {
	if c.word != "" {
		text, at := f.place(c)
		for _, count := range slices.Compact([]int{0, endOfWord(text, at) - at, c.count}) {
			f.tryInPlace(c, count, c.word)
		}
		return
	}
	for _, i := range f.random.Perm(len(f.Words))[:min(len(f.Words), lookUpsTried)] {
		f.tryInPlace(c, c.count, f.Words[i])
	}
}

// relateKeys makes the names in an input the same where they differ, and different where they are the same.
func (f flipper) relateKeys() {
	var keys []comparison
	for _, c := range f.comparisons {
		if c.word != "" || f.part(c) == "" || len(keys) >= keysRelated || slices.ContainsFunc(keys, func(k comparison) bool { return k.first == c.first }) {
			continue
		}
		var tried []string
		for _, earlier := range keys {
			if word := f.part(earlier); !slices.Contains(tried, word) && !f.stopped {
				if tried = append(tried, word); word == f.part(c) {
					word = "k" + word
				}
				f.tryInPlace(c, c.count, word)
			}
		}
		keys = append(keys, c)
	}
}
