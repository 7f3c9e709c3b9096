package fuzz

import (
	"slices"

	"cosym/internal/ir"
	"cosym/internal/term"
)

// Driver is a function that makes arguments out of texts and numbers, and calls an entry point with them.
type Driver struct {
	// Func has three words for each text, and one for each number. Any other parameter is nil.
	Func *ir.Func
	// Text is the region of the bytes of a text.
	Text *ir.Region
	// Numbers has the values that each number may take.
	Numbers []term.Range
	// Seeds are inputs to start from, and Words are pieces that texts are likely to have.
	Seeds []Input
	Words []string
	// Once says that a process may call it only once, so that no run can start from the memory of another.
	Once bool
	// Own tells the units of the program from those of its libraries, whose branches matter less.
	Own func(unit string) bool
}

// Input is the values for a Driver, in the order of its parameters.
type Input struct {
	Texts   []string
	Numbers []uint64
}

// maxText is the longest text that the search makes.
const maxText = 4096

func (in Input) clone() Input { return Input{slices.Clone(in.Texts), slices.Clone(in.Numbers)} }

func (in Input) setText(index int, text string) { in.Texts[index] = text[:min(len(text), maxText)] }

func (in Input) withText(index int, text string) Input {
	changed := in.clone()
	changed.setText(index, text)
	return changed
}

// Size is that of its texts.
func (in Input) Size() (bytes int) {
	for _, text := range in.Texts {
		bytes += len(text)
	}
	return bytes
}

// Zero is the simplest input.
func (d *Driver) Zero() (in Input) {
	for _, r := range d.Func.Params {
		if r.Role == ir.Text {
			in.Texts = append(in.Texts, "")
		}
	}
	for _, values := range d.Numbers {
		in.Numbers = append(in.Numbers, values.NearestZero())
	}
	return in
}

// Sow adds seeds: each text in turn as each of the driver's texts.
func (d *Driver) Sow(texts, words []string) {
	d.Words = words
	for _, text := range texts {
		for i := range min(len(d.Zero().Texts), 2) {
			d.Seeds = append(d.Seeds, d.Zero().withText(i, text))
		}
	}
}

// arguments lays an input out. Each function gets the index of a word, and that of its text or number.
func (d *Driver) arguments(text func(word, index int) (column, length term.Term), number func(word, index int) term.Term, absent func(word int) term.Term) []term.Term {
	params := d.Func.Params
	args, texts, numbers := make([]term.Term, len(params)), 0, 0
	for i := 0; i < len(params); i++ {
		switch params[i].Role {
		case ir.Text:
			args[i], args[i+2] = text(i, texts)
			args[i+1], i, texts = term.Int(0), i+2, texts+1
		case ir.Scalar:
			args[i], numbers = number(i, numbers), numbers+1
		default:
			args[i] = absent(i)
		}
	}
	return args
}
